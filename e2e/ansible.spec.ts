import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { FilesTab } from "./pages/files-tab.ts";
import { Sharing } from "./pages/sharing.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { writeFolder } from "./support/charts.ts";
import { test as withCommand } from "./support/command.ts";
import { ROOT } from "./support/environment.ts";
import { expect, test } from "./support/test.ts";

const EXAMPLE = resolve(ROOT, "public/examples/ansible-role");

test(
  "a pasted Jinja template renders at once, is checked and explained, and keeps a variable whole",
  { tag: "@corpus" },
  async ({ app, page }) => {
    const tiller = readFileSync(resolve(ROOT, "../shared/samples/ansible-tiller.txt"), "utf8");
    await page.getByRole("textbox", { name: "Paste a template or manifest" }).fill(tiller);
    await app.button("Open pasted text").click();
    await expect(await app.output.card(/^Deployment/)).toContainText("tiller:1.0.0");
    await app.problems();
    await expect(app.details).toContainText("Kubernetes 1.16 removed Deployment from apps/v1beta2");

    await app.values.set("caas.uid.kube", "149");
    await app.output.manifest(/^Deployment/);
    await expect(app.output.line("runAsUser: 149")).toBeVisible();
    expect(await app.download("Values file")).toMatch(
      /^caas:\n[^]*kubernetes_component_label[^]*kube: 149[^]*tiller_port/,
    );

    await app.output.line("image: ").click();
    await app.why.list("Values in the line").getByRole("button", { name: "container_image_names[0]" }).click();
    await expect(app.values.control("container_image_names[0]")).toBeFocused();
  },
);

test("a dropped role is edited, asks for all that it lacks, and travels in a link", async ({ app, page }) => {
  await app.drop(EXAMPLE);
  await app.values.set("image.tag", "edge");
  await expect(await app.output.card(/^Deployment/)).toContainText("nginx-unprivileged:edge");
  await expect((await app.output.diffLines("added")).locator("ins").first()).toHaveText("edge");
  await expect(await app.output.show("Text")).toContainText("proxy_pass http://orders:8080;");

  await app.values.set("proxy_name", "{{ site }}-{{ inventory_hostname }}");
  await app.values.search.clear();
  await expect(app.values.root.getByRole("region", { name: /demands$/ })).toContainText(/site[^]*inventory_hostname/);
  await expectAccessible(page);
  await app.values.set("site", "shop");
  await app.values.set("inventory_hostname", "node1");
  await expect(await app.output.card(/^Deployment/)).toContainText("shop-node1");

  await app.button("4 of 4 templates").click();
  await page.getByRole("menuitemcheckbox", { name: "service.yml.j2" }).click();
  await page.keyboard.press("Escape");
  const link = await new Sharing(app).share();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(app.button("3 of 4 templates")).toBeVisible();
  const rendered = await app.download("Rendered YAML");
  expect(rendered).toContain(":edge");
  expect(rendered).toContain("name: shop-node1");
  expect(rendered).not.toContain("kind: Service");
});

withCommand(
  "the command serves a role, whose form follows the group and the disk",
  async ({ app, page, serve }, info) => {
    const role = info.outputPath("proxy");
    cpSync(EXAMPLE, role, { recursive: true });
    writeFolder(role, { "group_vars/prod.yml": "image:\n  repository: prod/nginx\n  tag: stable\n" });
    const own = info.outputPath("own.yml");
    writeFileSync(own, "group_names: [prod]\n");
    await page.goto(await serve([role, "-f", own]));
    await expect(await app.values.field("image.repository")).toHaveValue("prod/nginx");
    await app.values.set("image.tag", "edge");
    await app.button("Save").click();
    await expect
      .poll(() => readFileSync(own, "utf8"))
      .toBe("group_names: [prod]\nimage:\n  repository: prod/nginx\n  tag: edge\n");

    writeFileSync(join(role, "group_vars/prod.yml"), "proxy_replicas: 7\n");
    await expect(await app.values.field("proxy_replicas")).toHaveValue("7");

    const files = new FilesTab(page);
    await files.show();
    await files.open("templates/service.yml.j2");
    await files.editor.press("ControlOrMeta+Home");
    await page.keyboard.insertText("{% if proxy_replicas < 7 %}#few{% endif %}\n");
    await expect(files.text.locator("[class*=untaken]")).toContainText(["few"]);
    await page.keyboard.press("ControlOrMeta+s");
    await expect.poll(() => readFileSync(join(role, "templates/service.yml.j2"), "utf8")).toContain("#few");
  },
);
