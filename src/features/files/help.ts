// What the editor offers and says about a word.
import type { ValuePath } from "../../core/diagnostic.ts";
import type { Known } from "../../credentials/known.ts";
import { MASK, maskValue } from "../../credentials/mask.ts";
import type { PathPattern } from "../../engine/destinations.ts";
import type { Outline } from "../../engine/editing.ts";
import { isCredential } from "../../fields/credentials.ts";
import { pathName } from "../../fields/path.ts";
import { printFlow } from "../../fields/print.ts";
import { childShape } from "../../fields/shape.ts";
import type { FieldTree } from "../../fields/tree.ts";
import { isList, isMap, type Value, valueAt } from "../../fields/value.ts";
import { placeOf } from "../../ui/DiagnosticView.tsx";
import { FUNCTION_NOTES, OBJECTS } from "./notes.ts";
import type { Word } from "./syntax.ts";

export interface Surroundings {
  outline: Outline | undefined;
  tree: FieldTree | undefined;
  /** The defaults with the user's files on top. */
  values: Value | undefined;
  /** Where the values of the file's own chart lie among those. */
  prefix: ValuePath;
  /** Undefined while credentials are shown. */
  hidden: Known | undefined;
}

export interface Help {
  name: string;
  /** A value as it is now, or a function's arguments. */
  detail: string;
  description: string;
}

const LONGEST_VALUE = 200;

/** A parent's globals flow down to its subcharts. The first item or entry stands for those of a loop. */
export function pathFor(keys: PathPattern, { prefix, values }: Pick<Surroundings, "prefix" | "values">): ValuePath {
  const below = (top: ValuePath) =>
    keys.reduce<ValuePath>((path, key) => {
      const parent = valueAt(values, path);
      return [...path, key ?? (isMap(parent) ? ([...parent.keys()][0] ?? "") : 0)];
    }, top);
  return keys[0] === "global" && valueAt(values, below([])) !== undefined ? below([]) : below(prefix);
}

function preview(path: ValuePath, { values, tree, hidden }: Surroundings): string {
  const value = valueAt(values, path);
  if (value === undefined) return "not set";
  if (isMap(value)) return value.size === 0 ? "{}" : `{ ${[...value.keys()].join(", ")} }`;
  if (isList(value)) return value.length === 0 ? "[]" : `a list of ${value.length}`;
  if (!hidden || value === "" || value === null) return printFlow(value);
  if (isCredential(path, value, path.reduce(childShape, tree?.shape)?.landing)) return MASK;
  return printFlow(typeof value === "string" ? maskValue(path, value, hidden) : value);
}

function valueHelp(above: PathPattern, name: string, around: Surroundings): Help {
  const path = pathFor([...above, name], around);
  const description = around.tree?.fields.get(pathName(path))?.help.text ?? "";
  return { name, detail: preview(path, around).slice(0, LONGEST_VALUE), description };
}

/** All that can stand where `word` does. */
export function offersFor(word: Word, around: Surroundings): Help[] {
  const { outline, values, tree } = around;
  switch (word.kind) {
    case "function":
      return (outline?.functions ?? []).map(({ name, parameters, description }) => ({
        name,
        detail: parameters,
        description: description ?? FUNCTION_NOTES.get(name) ?? "",
      }));
    case "template":
      return Array.from(
        new Map(outline?.definitions.map((each) => [each.name, each])).values(),
        ({ name, location }) => ({
          name,
          detail: "",
          description: `Defined at ${placeOf({ ...location, column: undefined })}`,
        }),
      );
    case "object":
      return (OBJECTS.get(word.above.join(".")) ?? []).map((name) => ({ name, detail: "", description: "" }));
    case "value": {
      const path = pathFor(word.above, around);
      const parent = valueAt(values, path);
      const declared = path.reduce(childShape, tree?.shape)?.properties?.keys() ?? [];
      const keys = new Set([...(isMap(parent) ? parent.keys() : []), ...declared]);
      // A dot reaches no other.
      return [...keys]
        .filter((key) => /^[\p{L}_][\p{L}\d_]*$/u.test(key))
        .map((key) => valueHelp(word.above, key, around));
    }
  }
}

export function helpFor(word: Word, around: Surroundings): Help | undefined {
  if (word.name === "" || word.kind === "object") return undefined;
  if (word.kind === "value") return valueHelp(word.above, word.name, around);
  return offersFor(word, around).find(({ name }) => name === word.name);
}
