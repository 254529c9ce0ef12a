import { decodeUtf8 } from "../../../core/bytes.ts";
import type { Diagnostic } from "../../../core/diagnostic.ts";
import { lazy } from "../../../core/lazy.ts";
import { memoized } from "../../../core/memoized.ts";
import { type Dict, toData } from "../../gotemplate/values.ts";
import type { Behaviours } from "../behaviours.ts";
import { faultIn, type SourceFile } from "../chart/source.ts";
import type { EnabledChart } from "./enabled.ts";
import type { ResolvedChart } from "./resolve.ts";

const schemas = lazy(() => import("../schema/validate.ts"));

const compilerFor = memoized((behaviours: Behaviours) =>
  memoized((source: SourceFile) => {
    const { compileSchema, SchemaError } = schemas();
    try {
      return compileSchema(source.text, behaviours);
    } catch (error) {
      if (!(error instanceof SchemaError)) throw error;
      const { message, position } = error;
      throw faultIn(source, "schema", `the chart's schema is invalid: ${message}`, position?.line, position?.column);
    }
  }),
);

const skipped = (reference: string, { file }: SourceFile): Diagnostic => ({
  severity: "warning",
  code: "schema-reference-skipped",
  message: `values were not checked against ${reference}, since remote schemas are never fetched`,
  location: { file },
});

/** Every violation of the schema of every chart that is on. */
export function validateValues(resolved: ResolvedChart): Diagnostic[] {
  const found: Diagnostic[] = [];
  const compile = compilerFor(resolved.root.chart.behaviours);
  const validate = ({ chart, subcharts }: EnabledChart, values: Dict, prefix: readonly string[]): void => {
    const { schemaFile } = chart.contents;
    if (schemaFile) {
      const schema = compile(schemaFile);
      for (const { path, message } of schema.validate(toData(values))) {
        found.push({ severity: "error", code: "schema", message, valuePath: [...prefix, ...path] });
      }
      for (const reference of schema.skippedReferences) found.push(skipped(reference, schemaFile));
    }
    for (const each of subcharts) validate(each, values.get(each.name) as Dict, [...prefix, decodeUtf8(each.name)]);
  };
  validate(resolved.root, resolved.values, []);
  return found;
}
