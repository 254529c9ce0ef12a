import type { MissingTemplate, ValueUse } from "../engine/destinations.ts";
import type { PasteKit } from "../engine/paste.ts";
import { printDocument, printFlow } from "../fields/print.ts";
import { isCollection, withValueAt } from "../fields/value.ts";
import { mainTarget, type Options, type Surroundings } from "./guess.ts";
import { labelOf, Plausible, REGISTRY } from "./plausible.ts";

const LABEL_FIELD = /^(?:labels|matchLabels|selector)$/;
const IMAGE_NAME = /image(?:ref(?:erence)?)?$/i;

/** `app.metrics.image` is likely to print the value `metrics.image`, unless the template prints that as a text. */
function ownImageText({ name, use }: MissingTemplate, values: ValueUse, kit: PasteKit): string | undefined {
  const keys = name.split(".").slice(1);
  const isWhole = use.destinations.every(({ as, field }) => as !== "part" && field.at(-1) === "image");
  const along = keys.map((_, depth) =>
    keys.slice(0, depth + 1).reduce<ValueUse | undefined>((parent, key) => parent?.children.get(key), values),
  );
  const isFree = keys.every((key) => /^[a-z]\w*$/i.test(key)) && along.every((each) => !each?.destinations.length);
  return keys.length > 0 && isWhole && isFree ? kit.imageAt(keys) : undefined;
}

/** The text of a stand-in that prints a value, so that the value shows in the form and in the output. */
export function passingText(missing: MissingTemplate, values: ValueUse, kit: PasteKit): string | undefined {
  const { name, use, spellings } = missing;
  if (/labels/i.test(name)) return undefined;
  if (IMAGE_NAME.test(name)) return spellings.isTop ? ownImageText(missing, values, kit) : spellings.image;
  if (/merge/i.test(name)) return spellings.merged;
  return use.destinations.some(({ as }) => as === "source") || /tpl|render/i.test(name) ? spellings.passed : undefined;
}

function nameText({ name, spellings: { releaseName, namespace, variant } }: MissingTemplate, app: string): string {
  const words = name.split(/[./]/).map(labelOf);
  const last = words.at(-1) ?? "";
  if (/namespace/.test(last)) return namespace ?? "default";
  if (last === "chart") return `${app}-0.1.0`;
  const role = words
    .slice(1)
    .map((word) => word.replace(/-?(?:full-?)?names?$/, ""))
    .filter((word) => word !== app);
  return [last === "name" && !variant ? "" : releaseName, app, ...role.slice(-2), variant].filter(Boolean).join("-");
}

/** Every stand-in gives the same label, so that selectors match. A key that the template has too would be there twice. */
const labelKeyFor = ({ template }: Surroundings): string =>
  template.includes("app.kubernetes.io/name") ? "example.com/app" : "app.kubernetes.io/name";

/** Labels as a stand-in would print them: the shared one, and then with those that a selector spells out. */
function labelTexts({ spellings }: MissingTemplate, around: Surroundings): string[] {
  const shared = `${labelKeyFor(around)}: ${around.app}`;
  const selector = /^( *)matchLabels:.*\n((?:\1 .*\n)*)/m.exec(around.template)?.[2] ?? "";
  const spelt = (selector.match(/(?<=^ +)[\w./-]+: .+/gm) ?? []).filter(
    (line) => spellings.isTop || !line.includes("{{"),
  );
  // A call that trims the line break before it, and indents without adding one, counts on the named template for it.
  return [shared, "", [shared, ...spelt].join("\n"), `{{ "\\n" }}${shared}`];
}

function likelyTexts(missing: MissingTemplate, around: Surroundings): string[] {
  const { name, use } = missing;
  const heading = around.headingFor(use);
  if (heading) return [heading, ...use.comparedWith];
  const target = mainTarget(use, around.api);
  const plausible = new Plausible(around.app);
  if (!target) return [...(/name/i.test(name) ? [nameText(missing, around.app)] : []), "", ...use.comparedWith, "true"];
  const field = target.field.at(-1) ?? "";
  if (target.as === "source" || target.shape?.items || target.shape?.types?.includes("map")) {
    if (LABEL_FIELD.test(field) && !/annotations/i.test(name)) return labelTexts(missing, around);
    const bare = plausible.filled(target.shape, target.field);
    const isOfJob = field === "template" && target.resource.kind.endsWith("Job");
    const least = isOfJob ? withValueAt(bare, ["spec", "restartPolicy"], "Never")! : bare;
    const filled =
      field === "template" ? withValueAt(least, ["metadata", "labels", labelKeyFor(around)], around.app)! : least;
    const print = target.as === "source" ? printDocument : printFlow;
    const image = `image: ${REGISTRY}/${around.app}:1.0.0`;
    return IMAGE_NAME.test(name) ? [image, ""] : ["", isCollection(filled) ? print(filled) : String(filled), image];
  }
  const isName =
    /name(?:space)?$/i.test(field) ||
    /^(?:labels|matchLabels|selector)$/.test(target.field.at(-2) ?? "") ||
    /name/i.test(name);
  const version = /version$/i.test(name) ? ["1.0.0"] : [];
  const keys =
    field === "image"
      ? [
          /registry|url/i.test(name)
            ? "registry"
            : IMAGE_NAME.test(name) && target.as !== "part"
              ? "image"
              : name.split(".").at(-1)!,
        ]
      : name.split(".").slice(1);
  const scalar = String(plausible.scalar(keys, target));
  return [
    ...version,
    ...(isName && field !== "image" ? [nameText(missing, around.app)] : []),
    scalar,
    ...use.comparedWith,
    "",
  ];
}

/** What a template that the paste lacks might print. */
export function standInOptions(missing: MissingTemplate, around: Surroundings): Options<string> {
  const likely = [...new Set(likelyTexts(missing, around))];
  const all = [...new Set([...likely, "", "{}", "1", "1.0.0"])];
  const on = likely.flatMap((text, at) => (text ? [at] : []));
  return { all, asGate: [...on, all.indexOf("")] };
}
