import { DiffTab } from "./pages/diff-tab.ts";
import { ExportDialog } from "./pages/export-dialog.ts";
import { FilesTab } from "./pages/files-tab.ts";
import { Sharing } from "./pages/sharing.ts";
import { WorkloadsTab } from "./pages/workloads-tab.ts";
import { expect, test } from "./support/test.ts";

/** HTML and Markdown. It has no slash, so that it can name a file. */
const MARKUP = "<img src=m><x-m>![m](m)[m](javascript:m)";
const QUOTED = JSON.stringify(MARKUP);

const WORKLOAD = `# ${MARKUP}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${QUOTED}
  namespace: ${QUOTED}
  annotations: {${QUOTED}: ${QUOTED}}
spec:
  selector: {matchLabels: {${QUOTED}: ${QUOTED}}}
  template:
    metadata: {labels: {${QUOTED}: ${QUOTED}}}
    spec:
      containers:
        - name: ${QUOTED}
          image: {{ .Values.greeting | quote }}
          env: [{name: ${QUOTED}, value: {{ include ${QUOTED} . }}}]
          envFrom: [{configMapRef: {name: ${QUOTED}}}]
---
apiVersion: example.com/v1
kind: ${QUOTED}
metadata: {name: ${QUOTED}}
---
apiVersion: v1
kind: Service
metadata: {name: ${QUOTED}, namespace: ${QUOTED}}
spec: {selector: {${QUOTED}: ${QUOTED}}, ports: [{name: ${QUOTED}, port: 80}]}
`;

const described = { title: MARKUP, description: MARKUP };

const CHART = {
  "Chart.yaml": JSON.stringify({
    apiVersion: "v2",
    version: "1.0.0",
    ...Object.fromEntries(["name", "description", "appVersion", "home", "icon"].map((key) => [key, MARKUP])),
    maintainers: [{ name: MARKUP, url: "javascript:m" }],
  }),
  "values.yaml": `## @section ${MARKUP}\n\n# -- ${MARKUP}\ngreeting: ${QUOTED}\nchoice: ${QUOTED}\n${QUOTED}: {${QUOTED}: [${QUOTED}]}\n`,
  "values.schema.json": JSON.stringify({ ...described, properties: { choice: { ...described, enum: [MARKUP, "b"] } } }),
  "README.md": `# ${MARKUP}\n`,
  "templates/_helpers.tpl": `{{/* ${MARKUP} */}}\n{{ define ${QUOTED} }}${QUOTED}{{ end }}`,
  "templates/NOTES.txt": `${MARKUP}{{ if eq .Values.greeting "fail" }}{{ fail ${QUOTED} }}{{ end }}`,
  [`templates/${MARKUP}.yaml`]: WORKLOAD,
};

test("markup in a chart's names, comments, descriptions, README, schema and notes stays text in every view", async ({
  app,
  page,
}) => {
  const [diff, files, workloads] = [new DiffTab(app), new FilesTab(page), new WorkloadsTab(page)];
  const made = await page.evaluateHandle(() => {
    const found = new Set();
    const selector = "x-m, img[src$='m'], img[alt=m], [href^=javascript], [data-href]";
    const look = () => document.querySelectorAll(selector).forEach(({ outerHTML }) => found.add(outerHTML));
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
    return found;
  });
  const shows = (view) => expect(view).toContainText("<x-m>");
  const showsAndCloses = async (view) => {
    await shows(view);
    await page.keyboard.press("Escape");
  };

  const showsOnHover = (word, x) =>
    expect(async () => {
      await app.title.hover();
      await word.hover({ position: { x, y: 8 } });
      await expect(page.locator(".monaco-hover:visible")).toContainText("<x-m>", { timeout: 2000 });
    }).toPass({ timeout: 20_000 });

  await app.openChart(CHART);
  await shows(app.title);
  await expect(page).toHaveTitle(`${MARKUP} · Chartroom`);
  await app.title.getByRole("button").click();
  await showsAndCloses(page.getByRole("menu"));
  await shows(app.values.root);
  await app.values.set("greeting", "fail");
  await shows((await app.problems()).first());
  await app.values.set("greeting", `${MARKUP}:2`);
  await app.setting("Namespace").fill(MARKUP);
  await expect(app.details).toContainText("Checked");
  await shows(app.details);

  await shows(await app.output.card(/Deployment/));
  for (const view of ["Map", "Totals"] as const) {
    await workloads.show(view);
    await shows(view === "Map" ? workloads.map : app.output.root.getByRole("table").first());
  }
  await shows(await app.output.show("Notes"));
  await shows(await app.output.manifest(/^Deployment/));
  await app.output.line("image:").click();
  await app.details.getByRole("tab", { name: "Why this line?" }).click();
  await expect(app.details).toContainText("greeting");
  await shows(app.details);
  await app.output.show("Diff");
  for (const view of ["Side by side", "Fields", "Summary"] as const) {
    await diff.view(view);
    await shows(diff.root);
  }
  await shows(diff.verdict);

  await app.values.tab("YAML").click();
  await showsOnHover(app.values.root.locator(".view-lines").getByText("greeting"), 20);
  await files.show();
  await shows(files.tree);
  await files.open("README.md");
  await shows(files.text);
  await files.open(`templates/${MARKUP}.yaml`);
  await shows(files.output);
  await showsOnHover(files.text.getByText(".Values.greeting"), 75);

  await app.button("Commands").click();
  await app.dialog.getByRole("combobox").fill("img");
  await showsAndCloses(app.dialog);
  await app.setting("Namespace").clear();
  const exporting = new ExportDialog(app);
  await exporting.open();
  await exporting.choose("Manifests in one file");
  await showsAndCloses(exporting.root);
  expect(await new Sharing(app).share()).toContain("#w1.");
  await app.button("Close").click();
  await app.command("Recent workspaces");
  await shows(new Sharing(app).recent.first());
  expect(await made.evaluate((found) => [...found])).toEqual([]);
});
