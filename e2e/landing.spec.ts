import { demoChart } from "./support/charts.ts";
import { expect, test } from "./support/test.ts";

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

test("a value that only a switched-off template reads gets a field, and its landing", async ({ app, page }) => {
  await app.openChart(
    demoChart({
      "values.yaml": "greeting: hello\nservice:\n  enabled: false\n  type: ClusterIP\n",
      "templates/service.yaml": SERVICE,
    }),
  );
  await expect(async () =>
    expect(await app.values.field("service.address")).toBeVisible({
      timeout: 500,
    }),
  ).toPass();
  await app.values.replaceYaml("service:\n  type: NodePort\n");
  await app.values.root.locator(".view-lines").getByText("type").hover();
  await expect(page.locator(".monaco-hover:visible")).toContainText("Service.spec.type");
});
