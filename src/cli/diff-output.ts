import { counted } from "../core/wording.ts";
import type { ResourceDiff } from "../kubernetes/comparison/model.ts";
import { plainText, type Report, type Sentence, type Severity } from "../kubernetes/verdict/model.ts";
import { printedLine, type UnifiedLine, unifiedLines } from "../kubernetes/verdict/unified.ts";
import { printable } from "./report.ts";

const STYLES = { plain: 0, bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

type Style = keyof typeof STYLES;
type Line = [Style, string];

const SEVERITIES: Record<Severity, Line> = { danger: ["red", "!!"], warning: ["yellow", " !"], note: ["plain", " -"] };
const SIGNS: Record<UnifiedLine["sign"], Style> = { " ": "plain", "-": "red", "+": "green", "@": "cyan" };
const BLANK: Line = ["plain", ""];

function resourceLines(diff: ResourceDiff): Line[] {
  const { kind, name, namespace, status, nameBefore, folded } = diff;
  const fate = status === "renamed" ? `renamed from ${nameBefore}` : status;
  return [
    BLANK,
    ["bold", `${kind} ${namespace && `${namespace}/`}${name}: ${fate}`],
    ...(folded ? [["dim", `  folded: ${folded}`] satisfies Line] : []),
    ...unifiedLines(diff).map((line): Line => [SIGNS[line.sign], printedLine(line)]),
  ];
}

export function asText({ names, verdict, diffs }: Report, hasColour: boolean): string {
  const detailed = diffs.length > 0 ? verdict.items.filter(({ details }) => details.length > 0) : [];
  const onlyNoise = diffs.filter(({ isOnlyNoise }) => isOnlyNoise).length;
  const folded = `${counted(onlyNoise, "resource")} with only chart-version labels, checksums or order changed.`;
  const lines: Line[] = [
    ["bold", verdict.headline],
    ["dim", `${names.before} → ${names.after}${verdict.tally && `: ${verdict.tally}`}`],
    ...(verdict.items.length > 0 ? [BLANK] : []),
    ...verdict.items.map(({ severity, sentence }): Line => {
      const [style, mark] = SEVERITIES[severity];
      return [style, `${mark} ${plainText(sentence)}`];
    }),
    ...detailed.flatMap(({ sentence, details }): Line[] => [
      BLANK,
      ["bold", plainText(sentence).split(": ", 1)[0]!],
      ...details.map((detail): Line => ["plain", `  ${plainText(detail)}`]),
    ]),
    ...diffs.filter(({ isOnlyNoise }) => !isOnlyNoise).flatMap(resourceLines),
    ...(onlyNoise > 0 ? [BLANK, ["dim", folded] satisfies Line] : []),
  ];
  const paint = ([style, text]: Line) =>
    hasColour && style !== "plain" ? `\x1b[${STYLES[style]}m${printable(text)}\x1b[0m` : printable(text).trimEnd();
  return `${lines.map(paint).join("\n")}\n`;
}

/** Scripts read these names. */
export function asJson({ names, verdict, diffs }: Report): string {
  const idsIn = (sentence: Sentence) =>
    sentence.flatMap((part) => (typeof part === "string" ? [] : (part.place?.id ?? [])));
  const items = verdict.items.map(({ topic, severity, sentence, details }) => ({
    topic,
    severity,
    message: plainText(sentence),
    details: details.map(plainText),
    resources: [...new Set([sentence, ...details].flatMap(idsIn))],
  }));
  const resources = diffs.map((diff) => ({
    id: diff.id,
    status: diff.status,
    kind: diff.kind,
    namespace: diff.namespace,
    name: diff.name,
    nameBefore: diff.nameBefore,
    source: diff.source,
    onlyFolded: diff.isOnlyNoise,
    fields: diff.fields.map(({ type, label, path, before, after, noise }) => ({
      type,
      field: label,
      path,
      before,
      after,
      folded: noise,
    })),
    crd: diff.crd,
    diff: unifiedLines(diff).map(printedLine),
  }));
  const { severity, headline } = verdict;
  return `${JSON.stringify({ old: names.before, new: names.after, changed: verdict.tally !== "", severity, headline, items, resources }, null, 2)}\n`;
}
