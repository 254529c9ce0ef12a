import { expectAccessible } from "./support/accessibility.ts";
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
service:
  enabled: false
  type: ClusterIP
`;
const SCHEMA = { properties: { image: { properties: { policy: { enum: ["Always", "Never"] } } } } };

const SERVICE = `{{- if .Values.service.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: {{ .Values.service.type }}
  clusterIP: {{ .Values.service.address }}
{{- end }}
`;

test("the YAML tab completes, explains and marks values", async ({ app, page }) => {
  await app.openChart(
    demoChart({
      "values.yaml": VALUES,
      "values.schema.json": JSON.stringify(SCHEMA),
      "templates/user.yaml": configMap('user: {{ required "name a user" .Values.auth.user }}', "user"),
      "templates/service.yaml": SERVICE,
    }),
  );
  // Only a template that is switched off reads it.
  await expect(app.values.control("service.address")).toBeVisible();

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

  const hover = page.locator(".monaco-hover:visible");
  const pointAt = async (text: string) => {
    await app.title.hover();
    await app.values.root.locator(".view-lines").getByText(text).hover();
  };
  await app.values.replaceYaml("greeting: hi\nimage:\n  policy: Sometimes\nservice:\n  type: NodePort\n");
  await expect(app.values.root.locator(".squiggly-error")).toHaveCount(1);
  await expectAccessible(app.values.root);
  await pointAt("Sometimes");
  await expect(hover).toContainText("Never");
  await pointAt("type");
  await expect(hover).toContainText("Service.spec.type");
  await pointAt("greeting");
  await expect(hover).toContainText('See https://example.com, this (https://example.com) or <img src="x">');
  await expect(hover).toContainText("Default: hello");
  await expect(hover.locator("a, img")).toHaveCount(0);

  await app.values.replaceYaml('greeting: hi\nauth:\n  user: ""\n');
  await expect(app.details).toContainText("name a user");
  await expect(app.values.root.locator(".squiggly-error")).toHaveCount(1);
  await pointAt("user");
  await expect(hover).toContainText("name a user");
});
