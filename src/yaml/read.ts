import type { ByteString } from "../core/bytes.ts";
import type { Data } from "../core/data.ts";
import { Document } from "./document.ts";

export { scalarText } from "./tree.ts";

function read(text: ByteString, mode: "floats" | "integers"): Data {
  const quick = new Document(text, mode);
  if (quick.isSettled) return quick.root as Data;
  const faithful = new Document(text, "faithful");
  return faithful.toData(faithful.root, mode === "floats" ? Number : (integer) => integer);
}

/** The first document, as Helm reads it: YAML 1.1, then JSON. Null when it is empty. Throws a `YamlError`. */
export const readYaml = (text: ByteString): Data => read(text, "floats");

/** The same with integers as bigints, for `scalarText`. */
export const readYamlTyped = (text: ByteString): Data => read(text, "integers");
