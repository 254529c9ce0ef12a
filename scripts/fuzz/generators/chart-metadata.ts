// Chart.yaml, requirements.yaml and locks; .Chart, .Release and .Capabilities.
// Left out: a chart named "." or "/", whose .Template.BasePath Helm cleans and we do not.
import { chartGenerator, type Files, lines, some } from "../charts/generator.ts";
import type { Dice } from "../dice.ts";

const TEXTS = [
  "word",
  "1.10",
  "1e3",
  "12345678901",
  "0x1F",
  "yes",
  "~",
  '""',
  '" a\\tb\\n"',
  '"é\\u200b\\u00a0\\a"',
  "2024-01-31",
];
const CLASHES = ["[a]", "{a: b}", "[]", "{}", "word", "5", "[~]", "[[a]]", "~"];
const TEXT_FIELDS = ["description", "home", "icon", "appVersion", "condition", "tags", "unknown"];

/** The first of `usual` and `odd` nearly always. */
const oneOf = (dice: Dice, usual: readonly string[], odd: readonly string[] = CLASHES): string =>
  dice.pick(dice.chance(0.03) ? odd : usual);

const text = (dice: Dice): string => oneOf(dice, TEXTS);
const list = (dice: Dice, item: () => string): string => oneOf(dice, [`[${dice.several(0, 2, item).join(", ")}]`]);
const record = (dice: Dice, keys: readonly string[]): string[] =>
  some(dice, 0.5, keys).map((key) => `${key}: ${text(dice)}`);

function dependency(dice: Dice): string {
  const imports = () =>
    oneOf(dice, ["data", "{child: a, parent: b}"], ["5", "~", "{child: a}", "{child: 1, parent: b}"]);
  const optional = [
    `alias: ${oneOf(dice, ["one", "two", "3", "a_B-c"], ["a.b", "é", '" a"'])}`,
    `version: ${dice.pick(["1.0.0", "1", "1.0", '">=1"', "2.0.0", '""'])}`,
    `enabled: ${oneOf(dice, ["true", "false"])}`,
    `tags: ${list(dice, () => text(dice))}`,
    `import-values: ${list(dice, imports)}`,
  ];
  const fields = [`name: ${oneOf(dice, ["sub"], ["other", '""'])}`, ...record(dice, ["repository", "condition"])];
  return `{${[...fields, ...some(dice, 0.7, optional)].join(", ")}}`;
}

function optionalFields(dice: Dice): string[] {
  return [
    ...record(dice, TEXT_FIELDS),
    `keywords: ${list(dice, () => text(dice))}`,
    `sources: ${list(dice, () => text(dice))}`,
    `maintainers: ${list(dice, () => `{${record(dice, ["name", "email", "url"]).join(", ")}}`)}`,
    `annotations: ${oneOf(dice, [`{${record(dice, ["a/b", "5", "yes"]).join(", ")}}`])}`,
    `deprecated: ${oneOf(dice, ["true", "no", "~"])}`,
    `type: ${oneOf(dice, ["application", '""'], ["library", "Application"])}`,
    `kubeVersion: ${oneOf(dice, ['">=1.20"', '">=1.20.0-0"', '"<2"', "1.x"], ['"<1.20"', "any", "1.30"])}`,
    `dependencies: ${list(dice, () => dependency(dice))}`,
  ];
}

function chartYaml(dice: Dice): string {
  const required = [
    `apiVersion: ${oneOf(dice, ["v2", "v2", "v1", '""'], ["v3", "v9", "2"])}`,
    `name: ${oneOf(dice, ["demo", "Demo_1", "a.b", "5", '"a\\tb"', "é"], ['""', "a/b", "..", "a/"])}`,
    `version: ${oneOf(dice, ["1.2.3", "v1.2", "1", "1.10", "1.2.3-rc.1+b", "01.2.3"], ['""', "new", "1.2.3.4", "1.2.3-01"])}`,
  ];
  const recased = (field: string) => (dice.chance(0.04) ? field.replace(/^\w+/, (key) => key.toUpperCase()) : field);
  return lines([...required, ...some(dice, 0.5, optionalFields(dice))].map(recased));
}

const lock = (dice: Dice): string =>
  lines([
    `generated: ${oneOf(dice, ['"2024-01-31T12:00:00.5+01:00"', "2024-01-31T12:00:00Z", "~"], ['""', "today", "5", "2024-13-01T00:00:00Z"])}`,
    `digest: ${text(dice)}`,
    `dependencies: ${list(dice, () => dependency(dice))}`,
  ]);

const TEMPLATE = lines([
  "# {{ toJson .Chart }}",
  "# {{ toYaml .Chart | quote }}",
  '# {{ printf "%#v %#v %#v" .Chart.Keywords .Chart.Annotations .Chart.Description }}',
  '# {{ range .Chart.Dependencies }}{{ printf "%#v" . }}{{ end }}{{ range .Chart.Maintainers }}{{ . }}{{ end }}',
  "# {{ toJson .Release }} {{ toJson .Template }} {{ toJson .Values }}{{ range $path, $_ := .Files }} {{ $path }}{{ end }}",
  "# {{ with .Capabilities.KubeVersion }}{{ . }} {{ print . }} {{ toJson . }} {{ .GitVersion }} {{ .String }}{{ end }}",
  '# {{ .Capabilities.APIVersions.Has "a/v1" }} {{ last .Capabilities.APIVersions }}',
]);

export default chartGenerator(0.1, (dice) => {
  const files: Files = {
    "Chart.yaml": chartYaml(dice),
    "templates/out.yaml": TEMPLATE,
    "charts/sub/Chart.yaml": `apiVersion: ${dice.pick(["v1", "v2", "v9"])}\nname: sub\nversion: 1.0.0\n`,
    "charts/sub/templates/out.yaml": "# {{ toJson .Chart }}\n",
  };
  if (dice.chance(0.2)) files["requirements.yaml"] = lines(some(dice, 0.3, optionalFields(dice)));
  for (const name of some(dice, 0.15, ["Chart.lock", "requirements.lock"])) files[name] = lock(dice);
  const kubeVersion = oneOf(
    dice,
    ["1.30", "v1.29.3", "1.31.2-gke.1", "1.30+", "1.028.1", "1.25.3.4"],
    ["1", "x", "01.2"],
  );
  const flags = [`--kube-version=${kubeVersion}`, "--namespace=Team é", "--is-upgrade", "--api-versions=a/v1,b/v2/C"];
  return { args: some(dice, 0.4, flags), files };
});
