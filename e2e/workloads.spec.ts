import { WorkloadsTab } from "./pages/workloads-tab.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { expectHelmToAgree, openCorpusChart } from "./support/corpus.ts";
import { SHOP_CHART } from "./support/shop-chart.ts";
import { expect, test } from "./support/test.ts";

const fact = (place, name) => place.getByRole("button", { name, exact: true }).first();

test("the cards and the map tell of a release", async ({ app, page }) => {
  const tab = new WorkloadsTab(page);
  await app.openChart(SHOP_CHART);

  await test.step("a card tells of its workload, and keeps credentials masked", async () => {
    const card = await app.output.card(/^Deployment/);
    await expect(await app.output.card("Job migrate")).toContainText(/hook.*pre-upgrade/);
    await expect(await tab.section(card, "Mounts")).toContainText("/pages from ConfigMap release-name-page-0");
    await expect(await tab.section(card, "Probes")).toContainText("Readiness gets /ready on port 80 every 5s");
    await expect(await tab.section(card, "Scheduling")).toContainText("Only where disk = fast");
    await expect(await tab.section(card, "Security")).toContainText("privileged true");
    await expect(await tab.section(card, "Permissions")).toContainText(/Everywhere.*get, list on pods, secrets/);
    await expect(card).toContainText("Permissions reads all Secrets");
    await expect(await tab.section(card, "Command")).toContainText("--password••••••");
    const env = await tab.section(card, "Env");
    await expect(env).toContainText("LEVEL = infoDB_PASSWORD = ••••••TOKEN from Secret elsewhere key token");

    await fact(env, "••••••").click();
    await expect(tab.popover).toContainText("Show credentials to edit this here");
    expect((await card.innerHTML()) + (await tab.popover.innerHTML())).not.toContain("horse");
    await expectAccessible(tab.root);
    await expectAccessible(tab.popover);
    await page.keyboard.press("Escape");
    await expect(fact(env, "••••••")).toBeFocused();
    await app.button("Show credentials").click();
    await expect(env).toContainText("DB_PASSWORD = correct-horse-battery");
  });

  await test.step("the map holds still through a rename, and works from the keyboard", async () => {
    await tab.show("Map");
    await expect(tab.node("Secret elsewhere, not in this release")).toBeVisible();
    await tab.node("5 ConfigMaps").click();
    const places = () =>
      tab.map
        .getByRole("button")
        .evaluateAll((nodes) => nodes.map((node) => JSON.stringify(node.getBoundingClientRect())));
    const before = await places();
    await app.setting("Release name").pressSequentially("a-much-longer-name");
    await expect(tab.node("ConfigMap a-much-longer-name-page-4")).toBeVisible();
    expect(await places()).toEqual(before);
    await expectAccessible(tab.map);

    await tab.node(/^Deployment/).focus();
    for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
    await expect(tab.node(/^Ingress/)).toBeFocused();
    for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
    await expect(tab.node(/page-0/)).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(app.output.line("kind: ConfigMap")).toBeVisible();
    await app.output.show("Workloads");
    await tab.node(/^Job/).press("Enter");
    await expect(tab.root.getByRole("article", { name: "Job migrate" })).toBeFocused();
  });
});

test("edits to the cards reach the values and the totals", async ({ app, page }) => {
  const tab = new WorkloadsTab(page);
  await app.openChart(SHOP_CHART);

  await test.step("a fact is edited in place, and leads to its value and its line", async () => {
    const card = await app.output.card(/^Deployment/);
    await tab.edit(fact(card, "docker.io/shop/web:1.0"), "ghcr.io/me/web:1.10");
    await expect(fact(card, "ghcr.io/me/web:1.10")).toHaveAttribute("title", "Was docker.io/shop/web:1.0");
    await tab.edit(fact(card, "no request"), "250m");
    await expect(tab.glance).toContainText("CPU requested 500m");
    expect(await app.download("Values file")).toBe(
      'image:\n  registry: ghcr.io\n  repository: me/web\n  tag: "1.10"\nresources:\n  requests:\n    cpu: 250m\n',
    );

    await tab.retype(fact(card, "2 replicas"), "many");
    await expect(tab.popover).toContainText("Kubernetes takes a number here");
    await expect(tab.popover.getByRole("button", { name: "Apply" })).toBeDisabled();
    await tab.popover.getByRole("button", { name: "replicas", exact: true }).click();
    await expect(app.values.control("replicas")).toBeFocused();

    await fact(card, "2 replicas").focus();
    await page.keyboard.press("Enter");
    await expect(tab.popover.getByRole("textbox")).toBeFocused();
    await page.keyboard.type("4");
    await page.keyboard.press("Enter");
    await expect(fact(card, "4 replicas")).toBeFocused();
    await page.keyboard.press("Enter");
    await tab.popover.getByRole("button", { name: "Line 6 of the Deployment" }).click();
    await expect(app.output.selectedLine).toContainText("replicas: 4");
  });

  await test.step("the totals count an autoscaler's range, and the images can be copied", async () => {
    await app.values.set("maxReplicas", "6");
    await expect(await app.output.card(/^Deployment/)).toContainText("scales from 1 to 6");
    await tab.glance.click();
    const cells = tab.root.getByRole("region", { name: "Always running" }).getByRole("cell");
    await expect(cells).toHaveText(["1 – 6", "250m – 1.5", "not set", "not set", "not set"]);
    await app.button("Copy the list").click();
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toBe("ghcr.io/me/web:1.10\nshop/migrate:1\n");
    await expectAccessible(tab.root);
  });

  await test.step("a rename keeps its mark at every key", async () => {
    await tab.show("Map");
    await expect(tab.node(/^Deployment .*changed$/)).toBeVisible();
    await tab.map.evaluate((map) => {
      const node = map.querySelector("[title^=Deployment]")!;
      new MutationObserver(() => (map.dataset.blinked = "")).observe(node, { attributeFilter: ["data-changed"] });
    });
    await app.setting("Release name").pressSequentially("abc");
    await expect(tab.node(/^Deployment abc.*changed$/)).toBeVisible();
    await expect(tab.map).not.toHaveAttribute("data-blinked");
  });
});

test(
  "the Prometheus of kube-prometheus-stack has a card, and counts in the totals",
  { tag: "@corpus" },
  async ({ app, page }) => {
    const tab = new WorkloadsTab(page);
    const folder = await openCorpusChart(app, "kube-prometheus-stack");
    await tab.show("Map");
    await tab.node(/^Prometheus /).click();
    const card = tab.root.getByRole("article", { name: /^Prometheus / });
    await expect(card).toBeInViewport();
    await tab.edit(fact(card, "1 replica"), "3");
    await tab.edit(fact(card, "no request"), "2");
    await expect(card).toContainText("CPU 2");
    await tab.show("Totals");
    const total = tab.root.getByRole("region", { name: "Always running" }).getByRole("row", { name: /^Total/ });
    await expect(total.getByRole("cell").nth(1)).toHaveText("6 without 4 not set");
    await (await app.values.field("alertmanager.ingress.enabled")).click();
    await expectHelmToAgree(app, folder);
  },
);
