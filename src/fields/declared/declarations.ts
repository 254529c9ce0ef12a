import type { DeclarationFile } from "../../engine/dialect.ts";
import { mergeShapes } from "../merge-shapes.ts";
import type { Group, Shape } from "../shape.ts";
import type { Value } from "../value.ts";
import { assemble, type PlacedShape } from "./facts.ts";
import { kubeappsGroups } from "./kubeapps.ts";
import { readQuestions } from "./questions.ts";
import { readSchema, shapeOfSchema } from "./schema.ts";

/**
 * Schemas come first, since Helm enforces them, then questions, then comments. As in Rancher and Kubeapps, only the
 * chart itself has groups, and not its subcharts.
 */
export function readDeclarations(
  files: readonly DeclarationFile[],
  commented: readonly PlacedShape[],
  defaults: Value,
): { shape: Shape; groups: Group[] } {
  const schemas: PlacedShape[] = [];
  const questions: Shape[] = [];
  let groups: Group[] = [];
  for (const { format, prefix, text } of files) {
    if (format === "json-schema") {
      const schema = readSchema(text) ?? null;
      schemas.push({ path: prefix, shape: shapeOfSchema(schema, prefix) });
      if (prefix.length === 0 && groups.length === 0) groups = kubeappsGroups(schema);
    } else {
      const asked = readQuestions(text, prefix, defaults);
      questions.push(asked.shape);
      if (prefix.length === 0 && asked.groups.length > 0) groups = asked.groups;
    }
  }
  return { shape: [assemble(schemas), ...questions, assemble(commented)].reduce(mergeShapes), groups };
}
