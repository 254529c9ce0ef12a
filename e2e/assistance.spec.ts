import { configMap, demoChart } from "./support/charts.ts";
import { expect, test } from "./support/test.ts";

const VALUES = `
# -- Said first. See https://example.com, [this](https://example.com) or <img src="x"> ![pixel](https://example.com/p.png)
greeting: hello
image:
  tag: "1.25"
  policy: Always
hosts:
  - name: a
    secure: false
auth:
  user: me
`;
const SCHEMA = { properties: { image: { properties: { policy: { enum: ["Always", "Never"] } } } } };

test.beforeEach(async ({ app }) => {
  await app.openChart(
    demoChart({
      "values.yaml": VALUES,
      "values.schema.json": JSON.stringify(SCHEMA),
      "templates/user.yaml": configMap('user: {{ required "name a user" .Values.auth.user }}', "user"),
    }),
  );
  await expect(await app.values.field("greeting")).toBeVisible();
});

test("completes keys and values, in lists too", async ({ app, page }) => {
  const { keyboard } = page;
  const pick = async (typed: string, label: string) => {
    await keyboard.type(typed);
    await expect(page.locator(".suggest-widget.visible .focused .label-name")).toHaveText(label);
    await keyboard.press("Enter");
  };
  await app.values.tab("YAML").click();
  await app.values.root.locator(".monaco-editor").first().click();
  await pick("ima", "image");
  await pick("pol", "policy");
  await pick("N", "Never");
  await keyboard.press("Enter");
  await pick("ta", "tag");
  // Neither the default nor another completion replaces a value that is typed out.
  await keyboard.type('"1.2"\n');
  await keyboard.press("Backspace");
  await pick("hos", "hosts");
  await pick("sec", "secure");
  await pick("t", "true");
  expect(await app.download("Values file")).toBe('image:\n  policy: Never\n  tag: "1.2"\nhosts:\n  - secure: true');
});

test("a hover shows the chart's words as text", async ({ app, page }) => {
  await app.values.replaceYaml("greeting: hi\n");
  await app.values.root.locator(".view-lines").getByText("greeting").hover();
  const hover = page.locator(".monaco-hover:visible");
  await expect(hover).toContainText('See https://example.com, this (https://example.com) or <img src="x">');
  await expect(hover).toContainText("Default: hello");
  await expect(hover.locator("a, img")).toHaveCount(0);
});

for (const [problem, text, key, message] of [
  ["a schema violation", "greeting: hi\nimage:\n  policy: Sometimes\n", "Sometimes", "Never"],
  ["a demand", 'greeting: hi\nauth:\n  user: ""\n', "user", "name a user"],
] as const) {
  test(`${problem} is marked on its line`, async ({ app, page }) => {
    await app.values.replaceYaml(text);
    await expect(app.values.root.locator(".squiggly-error")).toHaveCount(1);
    await app.values.root.locator(".view-lines").getByText(key).hover();
    await expect(page.locator(".monaco-hover:visible")).toContainText(message);
  });
}
