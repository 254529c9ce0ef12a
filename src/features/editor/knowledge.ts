import type { ValuePath } from "../../core/diagnostic.ts";
import { exampleValue } from "../../fields/example.ts";
import { pathName } from "../../fields/path.ts";
import { childShape, type Shape, type ValueType } from "../../fields/shape.ts";
import type { Field, FieldTree } from "../../fields/tree.ts";
import { typesOf as declaredTypesOf } from "../../fields/starting-value.ts";
import { typeOfValue } from "../../fields/value-type.ts";
import { childOf, isList, type Key, type Value } from "../../fields/value.ts";

/** What the chart says of one path, whether or not any file sets it. */
export interface Knowledge {
  path: ValuePath;
  field: Field | undefined;
  shape: Shape | undefined;
  chartDefault: Value | undefined;
  /** What stands there in the defaults and their examples; in a list, in any item. */
  samples: readonly Value[];
}

export function knowledgeBelow(tree: FieldTree, parent: Knowledge, key: Key): Knowledge {
  const path = [...parent.path, key];
  const isItem = typeof key === "number";
  const own = {
    path,
    field: tree.fields.get(pathName(path.map((step) => (typeof step === "number" ? 0 : step)))),
    shape: childShape(parent.shape, key),
    // The user's list replaces the chart's, so its items have no defaults.
    chartDefault: isItem ? undefined : childOf(parent.chartDefault, key),
  };
  const inherited = parent.samples.flatMap((sample): readonly (Value | undefined)[] =>
    isItem && isList(sample) ? sample : [childOf(sample, key)],
  );
  return { ...own, samples: [...inherited, exampleValue(own)].filter((sample) => sample !== undefined) };
}

export function knowledgeAt(tree: FieldTree, path: ValuePath): Knowledge {
  const root = { path: [], field: undefined, shape: tree.shape, chartDefault: tree.defaults, samples: [tree.defaults] };
  return path.reduce<Knowledge>((parent, key) => knowledgeBelow(tree, parent, key), root);
}

/** The declared types or else that of the first sample, without null. */
export function typesOf({ shape, samples }: Knowledge): ValueType[] {
  const declared = declaredTypesOf(shape);
  const sample = samples.find((each) => each !== null);
  return declared.length > 0 || sample === undefined ? declared : [typeOfValue(sample)];
}

export const descriptionOf = ({ field, shape }: Knowledge): string =>
  field?.help.text || (shape?.description ?? shape?.title ?? "");
