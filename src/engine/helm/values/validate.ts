import { decodeUtf8 } from "../../../core/bytes.ts";
import type { Diagnostic } from "../../../core/diagnostic.ts";
import { lazy } from "../../../core/lazy.ts";
import { type Dict, toData } from "../../gotemplate/values.ts";
import { memoised } from "../chart/memo.ts";
import { faultIn, type SourceFile } from "../chart/source.ts";
import type { EnabledChart, ResolvedChart } from "./resolve.ts";

const schemas = lazy(() => import("../schema/validate.ts"));

const compiled = memoised((source: SourceFile) => {
  const { compileSchema, SchemaError } = schemas();
  try {
    return compileSchema(source.text);
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    throw faultIn(source, "schema", `the chart's schema is invalid: ${error.message}`);
  }
});

function validateChart(enabled: EnabledChart, values: Dict, prefix: readonly string[], found: Diagnostic[]): void {
  const { schemaFile } = enabled.chart.contents;
  if (schemaFile) {
    const schema = compiled(schemaFile);
    for (const { path, message } of schema.validate(toData(values))) {
      found.push({ severity: "error", code: "schema", message, valuePath: [...prefix, ...path] });
    }
    for (const reference of schema.skippedReferences) {
      const message = `values were not checked against ${reference}, since remote schemas are never fetched`;
      found.push({
        severity: "warning",
        code: "schema-reference-skipped",
        message,
        location: { file: schemaFile.file },
      });
    }
  }
  for (const subchart of enabled.subcharts) {
    validateChart(subchart, values.get(subchart.name) as Dict, [...prefix, decodeUtf8(subchart.name)], found);
  }
}

/** Every violation of the schema of every chart that is on. */
export function validateValues({ root, values }: ResolvedChart): Diagnostic[] {
  const found: Diagnostic[] = [];
  validateChart(root, values, [], found);
  return found;
}
