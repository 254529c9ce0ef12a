import { fn, type FunctionTable } from "../gotemplate/function.ts";
import { CallError, fromData } from "../gotemplate/values.ts";
import { JsonError, readJson } from "./json-read.ts";
import { orEmpty, writeJson } from "./json-write.ts";

const toRawJson = fn(["any"], (value) => writeJson(value, "raw"));

/** Helm has its own `toJson`, `mustToJson` and `fromJson`. */
export const jsonFunctions: FunctionTable = {
  toPrettyJson: fn(["any"], (value) => orEmpty(() => writeJson(value, "pretty"))),
  mustToPrettyJson: fn(["any"], (value) => writeJson(value, "pretty")),
  toRawJson,
  mustToRawJson: toRawJson,
  mustFromJson: fn(["string"], (text) => {
    try {
      return fromData(readJson(text));
    } catch (error) {
      throw error instanceof JsonError ? new CallError(error.message) : error;
    }
  }),
};
