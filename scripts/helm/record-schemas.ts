import { readFileSync, writeFileSync } from "node:fs";
import { CASE_LINE, readSchemaCases, SCHEMAS_FILE } from "../../src/engine/conformance/schemas.ts";
import { askHelmOfSchemas } from "./ask-schema.ts";

export async function recordSchemas(only: RegExp): Promise<void> {
  if (!only.test("schemas.txt")) return;
  const cases = readSchemaCases().map(({ text }) => text);
  const [helm4, helm3] = await Promise.all([askHelmOfSchemas(4, cases), askHelmOfSchemas(3, cases)]);
  let next = 0;
  const lines = readFileSync(SCHEMAS_FILE, "utf8")
    .split("\n")
    .map((line) =>
      CASE_LINE.test(line) ? `${helm4[next]!.padEnd(9)}${helm3[next]!.padEnd(9)}${cases[next++]}` : line,
    );
  writeFileSync(SCHEMAS_FILE, lines.join("\n"));
  console.log(`schemas.txt: ${cases.length} cases`);
}
