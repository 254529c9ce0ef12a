import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { FilesTab } from "./pages/files-tab.ts";
import { paste, pasteBox } from "./pages/paste-box.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { ROOT } from "./support/environment.ts";
import { expect, test } from "./support/test.ts";

const TEMPLATE = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "shop.fullname" . }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "shop.selectorLabels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "shop.labels" . | nindent 8 }}
    spec:
      containers:
        - name: web
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag }}"`;

const JINJA = `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ shop.name | lower }}
{# why #}
data:
{% for route in routes %}
  {{ route.host }}: here
{% endfor %}
`;

test("a fault is named with its line, and a copied template is cleaned, completed and kept", async ({ app, page }) => {
  const faulty = `\`\`\`yaml\n${TEMPLATE.replace(".Values.replicas", ".Values.replicas | nope")}\n\`\`\``;
  await paste(app, faulty);
  await expect(page.getByRole("alert").filter({ hasText: /^Line 7: .*nope/ })).toBeVisible();
  await expect(pasteBox(app)).toHaveValue(faulty);
  await expect(pasteBox(app)).toBeFocused();
  await expectAccessible(page);
  await paste(app, "9 lines\nYAML\nkind: Pod\n|\n|\nmetadata:\n|\n|\nname: web\n|");
  await expect(page.getByText("lost its indentation: “name:” on line 9")).toBeVisible();

  const numbered = TEMPLATE.split("\n").map(
    (line, at) => `${String(at + 1).padStart(4)} ${line.replaceAll(" ", "\u00a0")}`,
  );
  const copied = `deploy/shop/templates/web.yaml\n\n${numbered.join("\n")}`;
  await paste(app, copied);
  await app.values.set("image.tag", "2.4");
  await expect(app.values.root.getByText("Guessed from where it lands")).toBeVisible();
  await expect(await app.output.card(/release-name-shop/)).toContainText("example/shop:2.4");

  await page.reload();
  const notice = page.getByRole("region", { name: "Pasted text" });
  await expect(notice).toContainText("Removed: the file's path, line numbers and non-breaking spaces.");
  await app.button("Show original").click();
  await expect(notice.getByRole("textbox", { name: "Original text" })).toHaveValue(copied);
  expect(await app.download("Rendered YAML")).toContain('image: "example/shop:2.4"');
});

test("Jinja pasted into the finder opens as a role, whose editor colours and completes it", async ({ app, page }) => {
  await page.getByRole("textbox", { name: "Find a chart" }).fill(JINJA);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "Pasted text" })).toContainText("those are guesses");
  const files = new FilesTab(page);
  await files.show();
  await files.open("defaults/main.yml");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText("{ shop: { name: Shop }, routes: [{ host: a, port: 81 }] }");
  await expect(await app.output.manifest("ConfigMap shop")).toContainText("a: here");

  await files.open("templates/pasted.yml.j2");
  const colourOf = (text) =>
    files.text
      .getByText(text)
      .last()
      .evaluate((token) => getComputedStyle(token).color);
  await expect
    .poll(async () => new Set(await Promise.all(["endfor", "routes", "why", "here"].map(colourOf))).size)
    .toBe(4);
  await files.goAfter("here");
  await page.keyboard.type("{{ route.");
  const offers = page.locator(".suggest-widget");
  await expect(offers).toContainText("port81");
  await page.keyboard.type("port | to_nice_j");
  await expect(offers).toContainText("to_nice_json");
});

test("the templates that were copied from web pages", { tag: "@corpus" }, async ({ app, page }) => {
  const samples = resolve(ROOT, "../shared/samples");
  test.skip(!existsSync(samples), "needs the samples");
  const sample = (name) => readFileSync(resolve(samples, name), "utf8");

  await paste(app, sample("kyverno-flattened.txt"));
  await expect(page.getByText("lost its indentation: “labels:” on line 19")).toBeVisible();
  await expect(pasteBox(app)).toHaveValue(sample("kyverno-flattened.txt"));
  await expect(app.button("Export")).toBeHidden();

  await paste(app, sample("istio-operator-statefulset.txt"));
  const card = await app.output.card(/istio-operator/);
  await app.values.set("prometheusMetrics.enabled", true);
  await expect(card).not.toContainText("kube-rbac-proxy");
  await app.values.set("prometheusMetrics.authProxy.enabled", true);
  await expect(card).toContainText("kube-rbac-proxy");

  await app.command("Close chart");
  await paste(app, sample("kueue-manager.txt"));
  await app.values.set("controllerManager.manager.image.tag", "v9");
  await expect(await app.output.card(/kueue-controller-manager/)).toContainText("manager:v9");

  await app.command("Close chart");
  await paste(app, sample("ric-tillers.txt"));
  await app.values.field("common.tillers.example");
  await app.button("Actions for common.tillers.example").click();
  await page.getByRole("menuitem", { name: "Duplicate" }).click();
  await page.getByRole("textbox", { name: "New name" }).fill("second");
  await page.keyboard.press("Enter");
  await expect(await app.output.card(/tiller-second/)).toBeVisible();
  await expect(app.output.root.getByRole("article")).toHaveCount(2);
});
