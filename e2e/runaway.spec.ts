import { configMap, demoChart } from "./support/charts.ts";
import { expect, test } from "./support/test.ts";

const HELPERS = `
{{ define "included" }}{{ if gt . 1 }}{{ include "included" (sub . 1) }}{{ else }}bottom{{ end }}{{ end }}
{{ define "called" }}{{ if gt . 1 }}{{ template "called" (sub . 1) }}{{ else }}bottom{{ end }}{{ end }}
{{ define "again" }}{{ template "again" . }}{{ end }}`;

/** Each starts when the greeting is its name. */
const RUNAWAYS = {
  recursion: ['{{ template "again" . }}', "100,000 levels"],
  loops: ["{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}", "steps"],
  doubling: ['{{ $s := "x" }}{{ range until 64 }}{{ $s = print $s $s }}{{ end }}', "64 MiB"],
  nesting: ['{{ repeat 5000 "[" | fromYamlArray }}', "500 levels"],
};

test("the worker recurses as deep as Helm, and the page outlives templates that run away", async ({ app }) => {
  const guarded = Object.entries(RUNAWAYS).map(
    ([name, [text]]) => `{{ if eq .Values.greeting "${name}" }}${text}{{ end }}`,
  );
  await app.openChart(
    demoChart({
      "templates/_helpers.tpl": HELPERS,
      "templates/deep.yaml": configMap('reached: {{ include "included" 1000 }} {{ template "called" 3000 }}', "deep"),
      "templates/runaway.yaml": guarded.join(""),
      "templates/NOTES.txt": '{{ repeat 20000 "a note\\n" }}the end',
    }),
  );
  await expect(await app.output.manifest("ConfigMap deep")).toContainText("reached: bottom bottom");
  const notes = await app.output.show("Notes");
  await expect(notes).toContainText("a note");
  await expect(notes).not.toContainText("the end");
  for (const [name, [, limit]] of Object.entries(RUNAWAYS)) {
    await app.values.set("greeting", name);
    await expect(await app.problems()).toContainText(limit);
    await expect(app.output.staleMark).toBeVisible();
  }
  await app.values.set("greeting", "walk");
  await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "walk"']);
});
