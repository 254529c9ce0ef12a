import { readFileSync } from "node:fs";
import { join } from "node:path";
import { withBudget } from "../../core/budget.ts";
import { encodeUtf8 } from "../../core/bytes.ts";
import type { HelmVersion } from "../dialect.ts";
import { BEHAVIOURS } from "../helm/behaviours.ts";
import { compileSchema, SchemaError } from "../helm/schema/validate.ts";
import { readJson } from "../sprig/json-read.ts";

/**
 * A case is a schema and values, both JSON, on one line. In the fixture file it follows the verdicts of Helm 4 and 3:
 *
 *     violated violated {"required": ["a"]} <- {}
 */
export const SCHEMAS_FILE = join(import.meta.dirname, "fixtures", "schemas.txt");

export type Verdict = "valid" | "violated" | "refused";

export const SEPARATOR = " <- ";

export const CASE_LINE = /^(?!#)(?:(valid|violated|refused) +(valid|violated|refused) +)?(.+)$/s;

export function splitCase(text: string): { schema: string; values: string } {
  const at = text.lastIndexOf(SEPARATOR);
  return { schema: text.slice(0, at), values: text.slice(at + SEPARATOR.length) };
}

export function readSchemaCases(): { text: string; verdicts: Record<HelmVersion, string | undefined> }[] {
  return readFileSync(SCHEMAS_FILE, "utf8")
    .split("\n")
    .flatMap((line) => {
      const [, four, three, text] = CASE_LINE.exec(line) ?? [];
      return text ? { text, verdicts: { 4: four, 3: three } } : [];
    });
}

export function ourVerdict(text: string, version: HelmVersion): Verdict {
  const { schema, values } = splitCase(text);
  try {
    const violations = withBudget(() =>
      compileSchema(encodeUtf8(schema), BEHAVIOURS[version]).validate(readJson(encodeUtf8(values))),
    );
    return violations.length === 0 ? "valid" : "violated";
  } catch (error) {
    if (error instanceof SchemaError) return "refused";
    throw error;
  }
}
