import { encodeUtf8 } from "../core/bytes.ts";
import { failure, type ValuePath } from "../core/diagnostic.ts";
import { groupedBy } from "../core/grouped.ts";
import type { ManifestsReading } from "../engine/conventions.ts";
import type { FileMap } from "../engine/dialect.ts";
import { cuttingOf } from "../engine/plain/documents.ts";
import { sectionsIn } from "../engine/plain/sections.ts";
import { editValues, entryAt } from "../fields/edit.ts";
import { toJson } from "../fields/json.ts";
import { columnOf } from "../fields/lines.ts";
import { pathName } from "../fields/path.ts";
import { printDocument } from "../fields/print.ts";
import { readValuesFile } from "../fields/read.ts";
import { EMPTY_MAP, isCollection, isMap, type Value, valueAt, withValueAt } from "../fields/value.ts";
import { withoutClusterFields } from "./cluster-fields.ts";
import { authoredAmong } from "./cluster-objects.ts";
import { ValueNames } from "./value-names.ts";

export interface ChartPlan {
  name: string;
  /** The manifests. */
  text: string;
  reading: ManifestsReading;
  /** The fields to lift into values, each starting with the key of its resource. */
  paths: readonly ValuePath[];
  /** Each `namespace` field that holds this takes the release's instead. */
  namespace?: string;
}

/** Template text for a field. `indent` is undefined where no block can stand. */
type Action = (indent: number | undefined) => string;

const TAGGED_IMAGE = /^([\w./:-]+):([\w.-]+)$/;
/** Helm deletes these words from whatever a template prints, unless they are escaped as JSON does. */
const NO_VALUE = "<no value>";
const LONGEST_FILE_NAME = 80;

function lifted(value: Value, field: ValuePath, reference: string): { value: Value; action: Action } {
  const image = field.at(-1) === "image" && typeof value === "string" ? TAGGED_IMAGE.exec(value) : null;
  if (image) {
    const parts = new Map([
      ["repository", image[1]!],
      ["tag", image[2]!],
    ]);
    return { value: parts, action: () => `"{{ ${reference}.repository }}:{{ ${reference}.tag }}"` };
  }
  const json = toJson(value);
  const action: Action = (indent) => {
    if (json.includes(NO_VALUE)) return `{{ toJson ${reference} }}`;
    if (typeof value === "string") return `{{ ${reference} | quote }}`;
    // A template prints a million as 1e+06, and `toYaml` cuts the line break off a text that ends it.
    if (typeof value === "boolean" || field.at(-1) === "replicas") return `{{ ${reference} }}`;
    if (!isCollection(value) || indent === undefined || json.includes("\\n")) return `{{ toJson ${reference} }}`;
    return `{{- toYaml ${reference} | nindent ${indent} }}`;
  };
  return { value, action };
}

const escaped = (text: string): string => text.replaceAll("{{", '{{ "{{" }}');

/** What must stand for a text that is not lifted: the release's namespace, or a spelling that Helm does not cut. */
function actionsFor(value: Value, field: ValuePath, namespace: string | undefined): [ValuePath, Action][] {
  if (isCollection(value))
    return [...value.entries()].flatMap(([key, child]) => actionsFor(child, [...field, key], namespace));
  if (value === namespace && field.at(-1) === "namespace") return [[field, () => "{{ .Release.Namespace | quote }}"]];
  if (typeof value !== "string" || !value.includes(NO_VALUE)) return [];
  return [[field, () => escaped(JSON.stringify(value).replaceAll(NO_VALUE, `\\u003c${NO_VALUE.slice(1)}`))]];
}

/** The document's own text, with its comments, changed to `resource` and with an action in each of these fields. */
function templateOf(
  document: string,
  resource: Value,
  liftedFields: readonly [ValuePath, Action][],
  namespace: string | undefined,
): string {
  let mark = "LIFTED";
  while (document.includes(mark)) mark += "X";
  const withMarks = (actions: readonly [ValuePath, Action][]) =>
    actions.reduce((marked, [field], at) => withValueAt(marked, field, `${mark}_${at}`)!, resource);
  const needsMore = namespace !== undefined || document.includes("<no");
  const actions = [...liftedFields, ...(needsMore ? actionsFor(withMarks(liftedFields), [], namespace) : [])];
  const wanted = withMarks(actions);
  const text = (isMap(wanted) && editValues(document, wanted)) || `${printDocument(wanted)}\n`;
  return escaped(text).replace(new RegExp(`(["']?)${mark}_(\\d+)\\1`, "g"), (_, __, at: string) => {
    const [field, action] = actions[Number(at)]!;
    const entry = entryAt(text, field);
    return action(entry?.key !== undefined && !entry.inFlow ? columnOf(text, entry.start) + 2 : undefined);
  });
}

/** A chart that renders the same objects, less what a cluster added to them. Throws a `Failure`. */
export function chartFromManifests({ name, text, reading, paths, namespace }: ChartPlan): FileMap {
  const all = readValuesFile(text, reading).value;
  if (!all) throw failure("chart", "The manifests are not valid YAML. Mend them first.");
  const resources = authoredAmong(all);
  const pickedNames = new Set(paths.map(pathName));
  const outermost = paths.filter((path) => !path.some((_, depth) => pickedNames.has(pathName(path.slice(0, depth)))));
  const picked = groupedBy(outermost, ([key]) => key);
  const names = new ValueNames(name);
  const texts = new Map<string, string>();
  const values = new Map<string, Value>();

  for (const [key, section] of sectionsIn({ file: "", text: encodeUtf8(text) }, reading)) {
    if (!resources.has(key)) continue;
    const resource = withoutClusterFields(resources.get(key)!);
    const actions = (picked.get(key) ?? []).map(([, ...field]): [ValuePath, Action] => {
      const path = names.pathFor(resource, field);
      const { value, action } = lifted(valueAt(resource, field)!, field, `.Values.${path.join(".")}`);
      values.set(path[0]!, withValueAt(values.get(path[0]!) ?? EMPTY_MAP, path.slice(1), value)!);
      return [field, action];
    });
    const words = `${section.kind} ${section.name}`.toLowerCase().match(/[a-z\d]+/g) ?? ["resource"];
    const stem = `templates/${words.join("-").slice(0, LONGEST_FILE_NAME)}`;
    let file = `${stem}.yaml`;
    for (let count = 2; texts.has(file); count++) file = `${stem}-${count}.yaml`;
    texts.set(file, templateOf(`${cuttingOf(section).text}\n`, resource, actions, namespace));
  }
  const metadata = {
    apiVersion: "v2",
    name,
    description: "Made from plain manifests",
    type: "application",
    version: "0.1.0",
  };
  texts.set("Chart.yaml", `${printDocument(new Map(Object.entries(metadata)))}\n`);
  texts.set("values.yaml", `${printDocument(values)}\n`);
  return new Map(Array.from(texts, ([path, content]) => [path, new TextEncoder().encode(content)]));
}
