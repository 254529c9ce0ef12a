import { parse } from "yaml";
import { expectAccessible } from "./support/accessibility.ts";
import { expectHelmToAgree, openCorpusChart } from "./support/corpus.ts";
import { GUIDED_CHART } from "./support/guided-chart.ts";
import { expect, test } from "./support/test.ts";
import type { App } from "./pages/app.ts";

const shortcuts = (app: App, path: string) =>
  app.page.getByRole("group", { name: `Shortcuts for ${path}`, exact: true });

const firstEntry = (app: App, path: string) => app.values.control(path).and(app.page.locator("[aria-haspopup=dialog]"));

async function follow(app: App, path: string, recipe: string, answers: Record<string, string> = {}) {
  await app.values.field(path);
  await expect(shortcuts(app, path).or(firstEntry(app, path))).toBeVisible();
  const isFirst = await firstEntry(app, path).isVisible();
  if (isFirst) await firstEntry(app, path).click();
  const button = shortcuts(app, path).getByRole("button", { name: recipe, exact: true });
  if (!isFirst || (await button.isVisible())) await button.click();
  const form = app.page.getByRole("form", { name: `${recipe} for ${path}` });
  for (const [name, answer] of Object.entries(answers)) {
    const choice = form.getByRole("combobox", { name });
    if (await choice.count()) await choice.selectOption(answer);
    else await form.getByRole("textbox", { name, exact: true }).fill(answer);
  }
  if (Object.keys(answers).length > 0) await form.getByRole("button", { name: /^(Add|Apply)$/ }).click();
  return form;
}

const amount = (app: App, path: string, name: string) =>
  app.values.root.getByRole("group", { name: `Amounts of ${path}`, exact: true }).getByRole("textbox", { name });

const written = async (app: App) => parse(await app.download("Values file"));

test("values are put into words, and their mistakes are named", async ({ app, page }) => {
  await app.openChart(GUIDED_CHART);
  await expect(app.values.root).toContainText("registry.example.com/team/web:1.2.3");
  await amount(app, "resources", "CPU request").pressSequentially("1500m");
  await page.keyboard.press("Tab");
  await page.keyboard.type("1");
  await amount(app, "resources", "Memory limit").pressSequentially("512m");
  await expect(app.values.root).toContainText("The cpu request, 1500m, is above its limit, 1.");
  await expect(app.values.root).toContainText("512m is 0.512 bytes. For mebibytes, write 512Mi.");
  await page.keyboard.press("ControlOrMeta+z");

  await app.values.set("image.tag", "latest");
  await expect(app.values.root).toContainText("The tag latest can change between pulls");
  await app.values.field("schedule");
  await expect(app.values.root).toContainText("At 03:00, only on Monday");
  await app.values.set("schedule", "0 0 3 * * 1");
  await expect(app.values.root).toContainText("A schedule has five fields");

  const form = await follow(app, "tolerations", "Toleration", { "Taint key": "two words" });
  await expect(form.getByRole("alert")).toContainText("A key is up to 63 letters");
  await expect(form.getByRole("textbox", { name: "Taint key" })).toHaveValue("two words");
  await expectAccessible(app.dialog);
  await page.keyboard.press("Escape");
  await expect(firstEntry(app, "tolerations")).toBeFocused();
  await expect(await app.values.field("sidecarTolerations")).toBeVisible();
  await expect(app.values.control("sidecarTolerations")).toHaveValue("- key: {{ .Release.Name }}");

  await follow(app, "livenessProbe", "HTTP", { Port: "8080" });
  await expect(app.values.root).toContainText("Gets /healthz on port 8080 every 10 s. After 3 failures");
  await follow(app, "livenessProbe", "TCP", { Port: "http" });
  await follow(app, "affinity", "Spread over zones", { Value: "web" });
  await expect(app.values.root).toContainText("Prefers not to share a zone");
  await expect(app.values.control("affinity")).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await follow(app, "securityContext", "Apply restricted settings");
  expect(await written(app)).toEqual({
    resources: { requests: { cpu: "1500m" }, limits: { cpu: "1" } },
    image: { tag: "latest" },
    schedule: "0 0 3 * * 1",
    livenessProbe: { tcpSocket: { port: "http" } },
    securityContext: {
      runAsNonRoot: true,
      seccompProfile: { type: "RuntimeDefault" },
      allowPrivilegeEscalation: false,
      capabilities: { drop: ["ALL"] },
    },
  });
});

test("entries are added whole, in the form that the chart reads", async ({ app }) => {
  await app.openChart(GUIDED_CHART);
  await follow(app, "env", "Variable", { Name: "DEBUG", Value: "true" });
  await follow(app, "env", "From Secret", { Name: "TOKEN", Secret: "web", Key: "token" });
  await follow(app, "env", "From pod", { Name: "IP", Field: "status.podIP" });
  await follow(app, "settings", "Variable", { Name: "RETRIES", Value: "3" });
  await follow(app, "podLabels", "Label", { Key: "example.com/tier", Value: "1" });
  await follow(app, "podAnnotations", "Annotation", { Key: "prometheus.io/scrape", Value: "true" });
  await follow(app, "ports", "Port", { Name: "dns", Port: "53", Protocol: "UDP" });
  await follow(app, "hosts", "Host", { Host: "a.example.com" });
  await follow(app, "extraHosts", "Host", { Host: "*.example.com" });
  await follow(app, "volumes", "Secret", { "Volume name": "tls", Secret: "web-tls" });
  await follow(app, "volumes", "Empty folder", { "Volume name": "tmp" });
  await follow(app, "volumeMounts", "Mount", { "Volume name": "tls", Path: "/tls", Access: "Read-only" });
  await expectAccessible(app.values.root);
  expect(await written(app)).toEqual({
    env: [
      { name: "DEBUG", value: "true" },
      { name: "TOKEN", valueFrom: { secretKeyRef: { name: "web", key: "token" } } },
      { name: "IP", valueFrom: { fieldRef: { fieldPath: "status.podIP" } } },
    ],
    settings: { RETRIES: "3" },
    podLabels: { "example.com/tier": "1" },
    podAnnotations: { "prometheus.io/scrape": "true" },
    ports: [{ name: "dns", containerPort: 53, protocol: "UDP" }],
    hosts: [{ host: "a.example.com", paths: [{ path: "/", pathType: "Prefix" }] }],
    extraHosts: ["*.example.com"],
    volumes: [
      { name: "tls", secret: { secretName: "web-tls" } },
      { name: "tmp", emptyDir: {} },
    ],
    volumeMounts: [{ name: "tls", mountPath: "/tls", readOnly: true }],
  });
});

test(
  "ingress-nginx: autoscaling, resources, a toleration and an annotation with dots",
  { tag: "@corpus" },
  async ({ app }) => {
    const folder = await openCorpusChart(app, "ingress-nginx");
    await app.values.set("controller.autoscaling.enabled", true);
    await app.values.set("controller.autoscaling.maxReplicas", "7");
    await app.values.set("controller.resources.requests.cpu", "250m");
    await app.values.field("controller.resources");
    await amount(app, "controller.resources", "Memory limit").fill("512Mi");
    await follow(app, "controller.tolerations", "Toleration", { "Taint key": "dedicated", Value: "edge" });
    await expect(app.values.root).toContainText("Tolerates the taint dedicated=edge with NoSchedule.");
    const key = "service.beta.kubernetes.io/aws-load-balancer-internal";
    await follow(app, "controller.service.annotations", "Annotation", { Key: key, Value: "true" });

    const { manifest, values } = await expectHelmToAgree(app, folder);
    expect(parse(values)).toEqual({
      controller: {
        autoscaling: { enabled: true, maxReplicas: 7 },
        resources: { requests: { cpu: "250m" }, limits: { memory: "512Mi" } },
        tolerations: [{ key: "dedicated", operator: "Equal", value: "edge", effect: "NoSchedule" }],
        service: { annotations: { [key]: "true" } },
      },
    });
    for (const line of ["maxReplicas: 7", "memory: 512Mi", "key: dedicated", `${key}: "true"`])
      expect(manifest).toContain(line);
  },
);
