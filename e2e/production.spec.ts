import { readFile } from "node:fs/promises";
import { parse } from "yaml";
import { DiffTab } from "./pages/diff-tab.ts";
import { keyboard, mouse } from "./pages/hands.ts";
import { expectHelmToAgree, openCorpusChart } from "./support/corpus.ts";
import { expect, test } from "./support/test.ts";

const PROMETHEUS = "prometheus.prometheusSpec";
const ALERTS = "alertmanager.config";

const STAGING = {
  prometheus: {
    prometheusSpec: {
      retention: "7d",
      storageSpec: {
        volumeClaimTemplate: {
          spec: {
            storageClassName: "gp3",
            accessModes: ["ReadWriteOnce"],
            resources: { requests: { storage: "50Gi" } },
          },
        },
      },
      resources: { requests: { cpu: "500m" }, limits: { memory: "4Gi" } },
    },
  },
  nodeExporter: { enabled: false },
};

const PRODUCTION = {
  prometheus: { prometheusSpec: { retention: "90d", replicas: 2 } },
  grafana: {
    ingress: {
      enabled: true,
      hosts: ["grafana.example.com"],
      tls: [{ secretName: "grafana-tls", hosts: ["grafana.example.com"] }],
    },
    adminPassword: expect.stringMatching(/^\w{32}$/),
  },
  alertmanager: {
    config: {
      route: {
        routes: [
          { receiver: "null", matchers: ['alertname = "Watchdog"'] },
          { receiver: "pager", matchers: ["severity = critical"] },
        ],
      },
      receivers: [{ name: "null" }, { name: "pager", webhook_configs: [{ url: "http://pager.example.com" }] }],
    },
  },
};

test("kube-prometheus-stack: staging by mouse, production by keyboard", { tag: "@corpus" }, async ({ app, page }) => {
  const folder = await openCorpusChart(app, "kube-prometheus-stack");
  const { values } = app;
  let hands = mouse(page);
  const press = (name: string) => hands.press(app.button(name));
  const pick = (name: string | RegExp) =>
    hands.press(page.getByRole("menuitem", { name }).or(page.getByRole("menuitemradio", { name })));
  const set = (path: string, text: string) => hands.type(values.control(path), text);
  const answer = (name: string, text: string) => hands.type(page.getByRole("textbox", { name, exact: true }), text);
  const submit = () => hands.press(page.locator("[type=submit]"));
  const find = async (words: string, best: string) => {
    await hands.type(values.search, words);
    await expect(values.root.locator("[name]").first()).toHaveAttribute("name", best);
  };
  const nameProfile = async (current: string, action: string, name: string) => {
    await press(`Profile ${current}`);
    await pick(action);
    await answer("Name", name);
    await submit();
    await expect(app.button(`Profile ${name}`)).toBeFocused();
  };

  await expect(app.button("Essentials")).toBeVisible();
  await hands.press(values.control("nodeExporter.enabled"));
  await nameProfile("default", "Rename", "staging");
  await find("prometheus retention", `${PROMETHEUS}.retention`);
  await set(`${PROMETHEUS}.retention`, "7d");
  await find("prometheus storage", `${PROMETHEUS}.storageSpec`);
  await hands.press(app.button("Use a persistent volume").first());
  await answer("Size", "50Gi");
  await answer("Storage class", "gp3");
  await submit();
  await find("prometheus resources", `${PROMETHEUS}.resources`);
  const amounts = page.getByRole("group", { name: `Amounts of ${PROMETHEUS}.resources` });
  await hands.type(amounts.getByLabel("CPU request"), "500m");
  await hands.type(amounts.getByLabel("Memory limit"), "4Gi");
  const staging = await expectHelmToAgree(app, folder);
  expect(parse(staging.values)).toEqual(STAGING);
  expect(staging.manifest).not.toContain("kind: DaemonSet");

  hands = keyboard(page);
  await nameProfile("staging", "New profile on top of these files", "prod");
  await find("prometheus retention", `${PROMETHEUS}.retention`);
  await set(`${PROMETHEUS}.retention`, "90d");
  await page.keyboard.press("Escape");
  await expect(values.search).toBeFocused();
  await find("prometheus replicas", `${PROMETHEUS}.replicas`);
  await set(`${PROMETHEUS}.replicas`, "2");

  await find("grafana.ingress", "grafana.ingress");
  await hands.press(values.control("grafana.ingress.enabled"));
  await press("Add host to grafana.ingress.hosts");
  await answer("Host", "grafana.example.com");
  await submit();
  await press("Add certificate to grafana.ingress.tls");
  await answer("Hosts", "grafana.example.com");
  await answer("Secret", "grafana-tls");
  await submit();
  await page.keyboard.press("ControlOrMeta+f");
  await find("grafana password", "grafana.adminPassword");
  await press("Generate grafana.adminPassword");

  await find(`${ALERTS}.route.routes`, `${ALERTS}.route.routes`);
  await press(`Add item to ${ALERTS}.route.routes`);
  await set(`${ALERTS}.route.routes[1].receiver`, "pager");
  await set(`${ALERTS}.route.routes[1].matchers[0]`, "severity = critical");
  await page.keyboard.press("Escape");
  await find(`${ALERTS}.receivers`, `${ALERTS}.receivers`);
  await press(`Add item to ${ALERTS}.receivers`);
  await press(`Actions for ${ALERTS}.receivers[1]`);
  await pick("Edit as YAML");
  await expect(values.root.locator("textarea:focus")).toHaveValue('name: ""\n');
  await set(`${ALERTS}.receivers[1]`, "name: pager\nwebhook_configs:\n- url: http://pager.example.com");

  const diff = new DiffTab(app);
  await hands.press(app.output.root.getByRole("tab", { name: "Diff" }));
  await hands.press(diff.baseline);
  await pick(/staging/);
  await expect(diff.baseline).toContainText("staging");
  await expect(diff.root).toContainText("Ingress");
  await expect(diff.root).not.toContainText("DaemonSet");

  const download = async (item: RegExp) => {
    const saved = page.waitForEvent("download");
    await press("Export");
    await pick(item);
    return readFile(await (await saved).path(), "utf8");
  };
  expect(parse(await download(/^Values file$/))).toEqual(PRODUCTION);
  const manifest = await download(/^Rendered YAML$/);
  for (const line of ['retention: "90d"', "storage: 50Gi", "secretName: grafana-tls"]) expect(manifest).toContain(line);
  expect(Buffer.from(/alertmanager\.yaml: "(.*)"/.exec(manifest)![1]!, "base64").toString()).toContain(
    "- name: pager\n  webhook_configs:\n  - url: http://pager.example.com",
  );
});
