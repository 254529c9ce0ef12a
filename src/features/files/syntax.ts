// What is at the cursor, without a parser: a template that is being typed seldom parses.
import type { PathPattern } from "../../engine/destinations.ts";
import type { FileMap } from "../../engine/dialect.ts";
import { inGoTemplate, inJinja } from "./scope.ts";

export type TemplateLanguage = "go-template" | "jinja";

/** A chart's templates lie in templates/. A role has no Chart.yaml, and Jinja in all of its YAML. */
export function languageOf(file: string, files: FileMap): TemplateLanguage | "yaml" | "plaintext" {
  const isTemplate = /(?:^|\/)templates\//.test(file);
  const isYaml = /\.(?:ya?ml|json|lock)$/.test(file);
  if (file.endsWith(".j2") || (!files.has("Chart.yaml") && (isTemplate || isYaml))) return "jinja";
  return isTemplate ? "go-template" : isYaml ? "yaml" : "plaintext";
}

/** The word at the cursor. It may be empty, and `start` and `end` are offsets into the text. */
export type Word = { start: number; end: number; name: string } & (
  | { kind: "template" | "function" }
  /** `above` leads to it: from the top of the values, or else from the top context. */
  | { kind: "value" | "object"; above: PathPattern }
);

const LONGEST_PATH = 500;

function isInTag(text: string, offset: number, language: TemplateLanguage): boolean {
  const last = (marks: string[]) => Math.max(...marks.map((mark) => text.slice(0, offset).lastIndexOf(mark)));
  return language === "jinja" ? last(["{{", "{%"]) > last(["}}", "%}"]) : last(["{{"]) > last(["}}"]);
}

export function wordAt(text: string, offset: number, language: TemplateLanguage): Word | undefined {
  if (!isInTag(text, offset, language)) return undefined;
  const [before, after] = [
    text.slice(Math.max(0, offset - LONGEST_PATH), offset),
    text.slice(offset, offset + LONGEST_PATH),
  ];
  const spanning = (typed: string, rest: RegExp) => {
    const name = typed + rest.exec(after)![0];
    return { name, start: offset - typed.length, end: offset - typed.length + name.length };
  };
  const called = /\b(?:define|block|include|template)\s+"([^"\n]*)$/.exec(before);
  if (called) return { kind: "template", ...spanning(called[1]!, /^[^"\s}]*/) };
  const inTag = before.slice(before.lastIndexOf("{") + 1);
  if (inTag.replace(/\\./g, "").split('"').length % 2 === 0) return undefined;

  const path = /[\w.$]*$/.exec(before)![0];
  const above = path.split(".");
  const word = spanning(above.pop()!, /^\w*/);
  if (language === "jinja") {
    if (/(?:\||\bis(?: not)?)\s*\w*$/.test(before)) return { kind: "function", ...word };
    const keys = above.length === 0 ? [] : inJinja(above, text.slice(0, offset));
    return keys && { kind: "value", above: keys, ...word };
  }
  if (above.length === 0) return path.startsWith("$") ? undefined : { kind: "function", ...word };
  const keys = inGoTemplate(above.join(".") || ".", text.slice(0, text.lastIndexOf("{{", offset - 1)));
  if (!keys) return undefined;
  return keys[0] === "Values"
    ? { kind: "value", above: keys.slice(1), ...word }
    : { kind: "object", above: keys, ...word };
}
