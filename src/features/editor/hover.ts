import { withLinksSpeltOut } from "../../fields/help.ts";
import { pathName } from "../../fields/path.ts";
import { printFlow } from "../../fields/print.ts";
import { rangeInWords } from "../../fields/shape.ts";
import type { FieldTree } from "../../fields/tree.ts";
import { isMap, type Scalar } from "../../fields/value.ts";
import { cursorAt } from "./cursor.ts";
import { descriptionOf, knowledgeAt, typesOf, type Knowledge } from "./knowledge.ts";
import type { Locator } from "./sections.ts";

const MAX_TEXT = 4000;
const MAX_FACT = 300;

const shortened = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text);

/** Markdown that shows as this very text: with all its punctuation escaped, none makes a link, an image or HTML. */
const literal = (text: string): string => text.replace(/\s+/g, " ").replace(/[!-/:-@[-`{-~]/g, "\\$&");

/** The author's backticks are dropped, and their links spelt out. */
const prose = (text: string): string[] =>
  withLinksSpeltOut(shortened(text, MAX_TEXT))
    .replaceAll("`", "")
    .split("\n")
    .map((paragraph) => literal(paragraph.trim()));

const listed = (values: readonly Scalar[] | undefined) => values?.map((value) => printFlow(value)).join(", ");

function factsOf(known: Knowledge): string[] {
  const { shape, field, chartDefault } = known;
  // A map's keys speak for themselves.
  const isShown = chartDefault !== undefined && !(isMap(chartDefault) && chartDefault.size > 0);
  const facts = {
    Type: [typesOf(known).join(" or "), shape?.isRequired && "required"].filter(Boolean).join(", "),
    Default: field?.help.defaultNote || (isShown ? printFlow(chartDefault) : undefined),
    Allowed: listed(shape?.choices) ?? rangeInWords(shape?.minimum, shape?.maximum),
    Length: rangeInWords(shape?.minLength, shape?.maxLength),
    "Such as": shape?.choices ? undefined : listed(shape?.suggestions),
    "Lands in": shape?.landing?.field,
    Section: field?.isUndocumented ? "left out of the chart’s documentation" : field?.section,
  };
  return Object.entries(facts).flatMap(([name, fact]) =>
    fact ? `**${name}:** ${literal(shortened(fact, MAX_FACT))}` : [],
  );
}

/** Help for the key at a place in a values file. Lines and columns count from 0. */
export function hoverAt(
  tree: FieldTree,
  lines: readonly string[],
  index: number,
  column: number,
  locate: Locator = (path) => path,
): { markdown: string; start: number; end: number } | undefined {
  const cursor = cursorAt(lines, index);
  if (!cursor?.key || column < cursor.key.start || column > cursor.key.end) return undefined;
  const path = locate(cursor.path);
  if (!path) return undefined;
  const known = knowledgeAt(tree, path);
  const body = [...prose(descriptionOf(known)), factsOf(known).join("  \n")].filter(Boolean);
  if (body.length === 0) return undefined;
  return { markdown: [`**${literal(pathName(cursor.path).trim())}**`, ...body].join("\n\n"), ...cursor.key };
}
