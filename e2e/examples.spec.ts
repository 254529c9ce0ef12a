import { expect, test } from "./support/test.ts";

const EXAMPLES = [
  { title: "Web service", card: /^Deployment/, tag: "1.27.3", yaml: "replicaCount: 7\n" },
  { title: "Stateful operator", card: /^StatefulSet/, tag: "2.4.1", yaml: "replicas: 7\n" },
  { title: "Multi-tenant platform", card: /^Deployment/, tag: "3.8.0", yaml: "tenants:\n  bakery:\n    replicas: 7\n" },
];

test("in each example, edits in the form and the YAML reach the card, the diff and the export", async ({ app }) => {
  for (const { title, card, tag, yaml } of EXAMPLES) {
    await app.openExample(title);
    await expect(await app.output.card(card)).toContainText(`:${tag}`);
    await expect(await app.output.show("Diff")).toContainText("No changes");

    await app.values.set("image.tag", "edge");
    await expect(await app.output.card(card)).toContainText(":edge");
    await expect((await app.output.diffLines("added")).locator("ins").first()).toHaveText("edge");
    await expect((await app.output.diffLines("removed")).first()).toContainText(tag);
    expect(await app.download("Values file")).toMatch(/^image:\n {2}tag: "?edge"?\n$/);

    await app.values.replaceYaml(yaml);
    await expect(await app.output.card(card)).toContainText("7 replicas");
    await expect((await app.output.diffLines("added")).first()).toHaveText("replicas: 7");
    await expect(await app.values.field("image.tag")).toHaveValue(tag);

    expect(await app.download("Values file")).toBe(yaml);
    const rendered = await app.download("Rendered YAML");
    expect(rendered).toMatch(/^---\n# Source: /);
    expect(rendered).toContain("\n  replicas: 7\n");
  }
});

test("a switch adds a resource, an edit is undone, and a later values file overrides", async ({ app, page }) => {
  await app.openExample("Web service");
  await expect(await app.output.show("Notes")).toContainText("has no Ingress");
  await app.values.set("ingress.enabled", true);
  await expect(await app.output.show("Notes")).toContainText("http://web.example.com/");
  await expect(await app.output.manifest(/^Ingress/)).toContainText("web.example.com");
  await expect(await app.output.show("Diff")).toContainText("1 added");

  await app.values.set("replicaCount", "5");
  const card = await app.output.card(/^Deployment/);
  await expect(card).toContainText("5 replicas");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(card).toContainText("2 replicas");
  await app.button("Redo").click();
  await expect(card).toContainText("5 replicas");

  await app.values.addFile("prod.yaml", "# production\r\nreplicaCount: 9\r\n");
  await expect(await app.output.card(/^Deployment/)).toContainText("9 replicas");
  expect(await app.download("Values file")).toBe("# production\r\nreplicaCount: 9\r\n");
  await app.choose(/^Editing /, "values.yaml");
  expect(await app.download("Values file")).toContain("replicaCount: 5\n");
});
