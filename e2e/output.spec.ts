import { configMap, demoChart } from "./support/charts.ts";
import { expect, test } from "./support/test.ts";

const filler = (prefix: string, value: string) => `{{- range until 2000 }}\n  ${prefix}{{ . }}: ${value}\n{{- end }}`;

test("the diff of long resources shows what matters", async ({ app }) => {
  await app.openChart(
    demoChart({
      "values.yaml": "greeting: hello\nend: x\nearly: a\nlate: b\n",
      "templates/configmap.yaml": configMap(`greeting: {{ .Values.greeting }}\n${filler("a", "x")}`),
      "templates/long.yaml": configMap('long: {{ repeat 5000 "word " }}{{ .Values.end }}', "long"),
      "templates/many.yaml": configMap(
        `first: x\n${filler("a", "{{ $.Values.early }}")}\n  last: {{ .Values.late }}`,
        "many",
      ),
    }),
  );

  await test.step("unchanged lines are folded until asked for", async () => {
    await app.values.set("greeting", "hi");
    const diff = await app.output.show("Diff");
    await expect(diff).not.toContainText("a10: x");
    await diff.getByRole("button", { name: "1,997 unchanged lines" }).click();
    await expect(diff).toContainText("a10: x");
    await app.values.set("greeting", "hello");
  });

  await test.step("a change at the end of a very long line is shown", async () => {
    await app.values.set("end", "needle");
    await expect((await app.output.diffLines("added")).locator("ins", { hasText: "needle" })).toBeInViewport();
    await app.values.set("end", "x");
  });

  await test.step("the diff brings the latest change into view, however far down it is", async () => {
    const added = await app.output.diffLines("added");
    await app.values.set("early", "one");
    await expect(added.first()).toHaveText("  a0: one");
    expect(await added.count()).toBeLessThan(100);
    await app.values.set("late", "two");
    await expect(added.filter({ hasText: "last: two" })).toBeInViewport();
    await app.values.set("early", "three");
    await expect(added.filter({ hasText: /a\d+: three/ }).last()).toBeAttached();
  });
});

test("the card that an edit changes comes into view", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 480 });
  await app.openExample("Multi-tenant platform");
  await expect(await app.output.card(/bakery/)).toBeVisible();
  const card = await app.output.card(/florist/);
  await expect(card).not.toBeInViewport({ ratio: 0.5 });
  await app.values.set("tenants.florist.replicas", "6");
  await expect(card.getByText("6 replicas")).toBeInViewport();
});

test("the manifests can be browsed and copied", async ({ app, page }) => {
  await app.openExample("Web service");

  await test.step("the selected resource survives a rename, and arrow keys move on", async () => {
    const text = await app.output.manifest(/^ConfigMap/);
    await app.setting("Release name").fill("shop");
    await expect(text).toContainText(/kind: ConfigMap.*name: shop-web-service/);
    await app.output.manifest(/^ConfigMap/);
    await page.keyboard.press("ArrowDown");
    await expect(text).toContainText("kind: Service");
  });

  await test.step("copies what it would download", async () => {
    await app.values.set("replicaCount", "5");
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    await app.export("Copy manifests");
    await expect(app.notice).toHaveText("Copied the manifests");
    expect(await clipboard()).toBe(await app.download("Rendered YAML"));
    await app.export("Copy values");
    await expect.poll(clipboard).toBe("replicaCount: 5\n");
  });
});

test("an export right after an edit waits for its slow render", async ({ app }) => {
  const slow =
    '{{ range until 1500 }}{{ range until 1000 }}{{ if eq $.Values.greeting "" }}{{ end }}{{ end }}{{ end }}';
  await app.openChart(demoChart({ "templates/slow.yaml": slow }));
  await (await app.values.field("greeting")).pressSequentially("abcdef");
  const typed = await app.values.control("greeting").inputValue();
  expect(await app.download("Rendered YAML")).toContain(`greeting: "${typed}"`);
});
