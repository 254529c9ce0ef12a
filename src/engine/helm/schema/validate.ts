import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import type { Data } from "../../../core/data.ts";
import type { ValuePath } from "../../../core/diagnostic.ts";
import { BEHAVIOURS } from "../behaviours.ts";
import { SchemaDocument, type SchemaOptions } from "./document.ts";
import { Evaluator } from "./evaluation.ts";
import { parseSchema } from "./json.ts";

export { SchemaError } from "./json.ts";

/** For a key that is missing or forbidden, the path ends in that key. The message never repeats the value. */
export interface Violation {
  path: ValuePath;
  message: string;
}

export interface CompiledSchema {
  validate(values: Data): readonly Violation[];
  /** Remote schemas are never fetched, and accept anything. */
  skippedReferences: readonly string[];
}

/** Throws a `SchemaError` where Helm would refuse the schema. */
export function compileSchema(json: ByteString, options: SchemaOptions = BEHAVIOURS[4]): CompiledSchema {
  const document = new SchemaDocument(parseSchema(json), options);
  const evaluator = new Evaluator(document);
  return {
    skippedReferences: [...document.skippedReferences],
    validate(values) {
      const distinct = new Map<string, Violation>();
      for (const { path, message } of evaluator.evaluate(document.root, values, undefined, false).faults) {
        const key = JSON.stringify([path, message]);
        spend(20 + (key.length >> 2));
        distinct.set(key, { path, message });
      }
      return [...distinct.values()];
    },
  };
}
