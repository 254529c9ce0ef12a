import { readFile } from "node:fs/promises";
import { strFromU8, unzipSync } from "fflate";
import { parseAllDocuments, stringify } from "yaml";
import { hasHelm, runHelm } from "../scripts/helm/binary.ts";
import { withFiles } from "../scripts/helm/scratch.ts";
import { DiffTab } from "./pages/diff-tab.ts";
import { ExportDialog } from "./pages/export-dialog.ts";
import { paste } from "./pages/paste-box.ts";
import { Sharing } from "./pages/sharing.ts";
import { WorkloadsTab } from "./pages/workloads-tab.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { expect, test } from "./support/test.ts";

const MANIFESTS = `# The shop
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web # public
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: shop/web:1.0
          imagePullPolicy: Always
          env:
            - name: WORKERS
              value: 4
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: alerts
data:
  summary: "{{ $labels.job }} is down"
---
apiVersion: v1
kind: Secret
metadata:
  name: db
stringData:
  entitlement: Zx81-plum-harbour
`;

const SUFFIX = "-shop-with-a-name-too-long-for-one-line-of-the-form";

const objectsIn = (text) => parseAllDocuments(text).map((document) => document.toJS());

/** Presses a key until the focus is there, as someone without a mouse would. */
async function tabTo(target, key = "Tab") {
  await target.waitFor();
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    expect(presses, `presses of ${key}`).toBeLessThan(40);
    await target.page().keyboard.press(key);
  }
}

test("the form, the cards, a fix and the diff all edit the manifests in place, and a link carries them", async ({
  app,
  page,
  freshBrowser,
}) => {
  await paste(app, MANIFESTS);
  await expect(app.button("Turn into a chart")).toBeVisible();
  await expect(app.setting("Release name")).toBeHidden();
  const name = app.values.control("Deployment/web.metadata.name");
  await name.click();
  await name.press("End");
  const before = await name.boundingBox();
  await page.keyboard.type(SUFFIX);
  const card = app.output.root.getByRole("article", { name: `Deployment web${SUFFIX}` });
  await expect(card).toBeVisible();
  await expect(name).toBeFocused();
  expect((await name.boundingBox()).y).toBe(before.y);

  const tab = new WorkloadsTab(page);
  await tab.edit(card.getByRole("button", { name: /2 replicas/ }), "5");
  await tab.edit(card.getByRole("button", { name: /no request/ }).first(), "250m");
  await app.problems();
  await app.details.getByRole("button", { name: "Quote it" }).click();
  await expectAccessible(page.getByRole("banner"));
  await app.output.show("Diff");
  const diff = new DiffTab(app);
  await expect(diff.baseline).toContainText("Text as opened");
  await diff.view("Side by side");
  await diff.added.filter({ hasText: "replicas: 5" }).hover();
  await diff.revert("Deployment/web.spec.replicas").click();
  await expect(diff.added.filter({ hasText: "replicas" })).toHaveCount(0);

  const requests = "\n          resources:\n            requests:\n              cpu: 250m";
  const edited = MANIFESTS.replace("web #", `web${SUFFIX} #`).replace("value: 4", `value: "4"${requests}`);
  expect(await app.download("Rendered YAML")).toBe(edited);

  const other = await freshBrowser(await new Sharing(app).share());
  await expect(await other.output.card(/^Deployment/)).toContainText(SUFFIX);
  await expect(new Sharing(other).request).toContainText("entitlement");
  await expect(other.values.root).not.toContainText("Zx81");
});

test("by keyboard alone, what kubectl printed becomes a chart that Helm renders the same", async ({ app, page }) => {
  const { keyboard } = page;
  const items = objectsIn(MANIFESTS.replace("value: 4", 'value: "4"'));
  const ownerReferences = [{ kind: "ReplicaSet", name: "web-5d9c7", controller: true }];
  const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "web-5d9c7-x2x4z", ownerReferences } };
  const live = [pod, ...items].map((item) => ({ ...item, metadata: { ...item.metadata, uid: "1" }, status: {} }));
  await tabTo(page.getByRole("textbox", { name: "Paste a template or manifest" }));
  await keyboard.insertText(`$ kubectl get all -o yaml\n${stringify({ apiVersion: "v1", items: live, kind: "List" })}`);
  await keyboard.press("ControlOrMeta+Enter");

  await tabTo(app.button("Turn into a chart"));
  await keyboard.press("Enter");
  await expect(app.dialog).toContainText("leaves out 1 object");
  await tabTo(app.dialog.getByRole("searchbox", { name: "Find more fields" }));
  await keyboard.type("pull");
  await keyboard.press("Enter");
  await keyboard.press("Space");
  await expectAccessible(app.dialog);
  await keyboard.press("Enter");
  await expect(app.values.control("web.imagePullPolicy")).toBeVisible();

  await tabTo(app.output.root.getByRole("tab", { name: "Workloads" }), "F6");
  await keyboard.press("ArrowRight");
  await tabTo(app.output.root.getByRole("listbox"));
  const text = app.output.root.getByRole("region", { name: "Manifest text" });
  await keyboard.press("ArrowUp");
  await expect(text).toContainText("summary:");
  await tabTo(text.locator("[tabindex]").first());
  for (let line = 1; line <= 4; line++) await keyboard.press("ArrowDown");
  await expect(app.output.selectedLine).toContainText("name: alerts");
  await keyboard.press("Enter");
  await tabTo(app.button("Make this a value"));
  await keyboard.press("Enter");
  await expect(app.dialog.getByRole("textbox", { name: "Path" })).not.toBeEmpty();
  await keyboard.press("ControlOrMeta+a");
  await keyboard.type("alerts.name");
  await keyboard.press("Enter");
  await expect(app.notice).toContainText("alerts.name is now a value");

  await keyboard.press("ControlOrMeta+k");
  await app.dialog.getByRole("combobox").waitFor();
  await keyboard.type("Chart as a folder");
  await keyboard.press("Enter");
  const download = page.waitForEvent("download");
  await tabTo(new ExportDialog(app).downloadButton);
  await keyboard.press("Enter");
  const files = unzipSync(await readFile(await (await download).path()));
  expect(objectsIn(strFromU8(files["web/values.yaml"]))).toEqual([
    {
      web: { replicas: 2, image: { repository: "shop/web", tag: "1.0" }, imagePullPolicy: "Always" },
      alerts: { name: "alerts" },
    },
  ]);
  await keyboard.press("Escape");
  const rendered = await app.download("Rendered YAML");
  expect(objectsIn(rendered)).toEqual(items.toReversed());
  if (!hasHelm(4)) return;
  await withFiles(Object.entries(files), async (folder) => {
    expect(await runHelm(4, ["lint", "web"], folder)).toMatchObject({ failed: false });
    expect((await runHelm(4, ["template", "web"], folder)).stdout).toBe(rendered);
  });
});
