import { expectHelmToAgree, openCorpusChart } from "./support/corpus.ts";
import { expect, test } from "./support/test.ts";

const EDITS = [
  ["istio-operator", "operator.image.tag", "prometheusMetrics.enabled"],
  ["kueue", "controllerManager.manager.image.tag", "enablePrometheus"],
  ["ric-infrastructure", "kong.image.tag", "kong.autoscaling.enabled"],
  ["kyverno", "admissionController.container.image.tag", "grafana.enabled"],
] as const;

for (const [chart, tag, toggle] of EDITS) {
  test(`${chart}: after changing a tag and a switch, the export is Helm's`, { tag: "@corpus" }, async ({ app }) => {
    const folder = await openCorpusChart(app, chart);
    if (chart === "istio-operator") await expect(app.details).toContainText("apiextensions.k8s.io/v1beta1");
    await app.values.set(tag, "v9.8.7");
    await (await app.values.field(toggle)).click();
    const { manifest, values } = await expectHelmToAgree(app, folder);
    expect(manifest).toContain(":v9.8.7");
    expect(values).toMatch(/enable\w*: (true|false)/);
  });
}
