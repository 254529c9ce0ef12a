import type { ValuePath } from "../core/diagnostic.ts";
import { type Credential, findCredentials, findInValue } from "../credentials/find.ts";
import type { Known } from "../credentials/known.ts";
import { isCredentialLeaf, type Role } from "../credentials/leaf.ts";
import { toJson } from "./json.ts";
import type { FormNode } from "./nodes.ts";
import { type Reading, readValuesFile } from "./read.ts";
import { childShape, type Shape } from "./shape.ts";
import { isCollection, type Value, type ValueMap } from "./value.ts";

const REFERENCE_FIELD = /\.(?:name|secretName|key|path|mountPath|subPath)$/;
const SECRET_FIELD = /^Secret\.(?:data|stringData)\b/;
const PRIVATE_KEY = /^\s*-----BEGIN [A-Z\d ]{0,40}PRIVATE KEY/;

function roleOfLanding(landing: Shape["landing"]): Role | undefined {
  const field = landing && !landing.isPart ? landing.field : "";
  return SECRET_FIELD.test(field) ? "secret" : REFERENCE_FIELD.test(field) ? "reference" : undefined;
}

/** Tells how the chart uses the value at a path. `root` is the shape of the values as a whole. */
export const rolesIn =
  (root: Shape | undefined) =>
  (path: ValuePath): Role | undefined => {
    const shape = path.reduce(childShape, root);
    const role = roleOfLanding(shape?.landing);
    // The shape of a map's entries is that of any key, and knows nothing of this one's name or text.
    return role !== "secret" && shape?.meaning === "credential" ? "credential" : role;
  };

/**
 * Whether a field holds a credential, or is meant for one while it is empty: by the shape of its value, by where it
 * lands, or by its name. A file is none as a whole, even with a password in it.
 */
export function isCredential(path: ValuePath, value: Value | undefined, landing?: Shape["landing"]): boolean {
  if (typeof value === "boolean" || (typeof value === "object" && value !== null)) return false;
  const text = String(value ?? "").trim();
  if (isCredentialLeaf(path, text, roleOfLanding(landing)) || PRIVATE_KEY.test(text)) return true;
  return text !== "" && !text.includes("\n") && findInValue([], text).length > 0;
}

export type FieldPlace = Pick<FormNode, "path" | "shape"> & { pairName?: string };

/** The shape knows only the chart's defaults, so what the user has added or typed is judged too. */
export const isSecret = ({ path, shape, pairName }: FieldPlace, value: Value): boolean =>
  shape?.meaning === "credential" ||
  isCredential(path, value, shape?.landing) ||
  (pairName !== undefined && isCredential([pairName], value));

/** `shape` is that of the values as a whole, and adds the values that land in a Secret. */
export const credentialsInValues = (text: string, shape?: Shape, known?: Known): Credential[] =>
  findCredentials(text, { known, roleOf: shape && rolesIn(shape) });

interface CredentialLeaf {
  /** Of the leaf that is or holds it. For one that is a key, of its top-level section. */
  path: ValuePath;
  value: string;
}

const inSections = new WeakMap<object, { key: string; shape?: Shape; known?: Known; leaves: CredentialLeaf[] }>();

/** In parsed values. A top-level section that an edit has left alone is the same object, and is not searched again. */
export function credentialLeaves(values: ValueMap, shape?: Shape, known?: Known): CredentialLeaf[] {
  return [...values].flatMap(([key, section]) => {
    const earlier = isCollection(section) ? inSections.get(section) : undefined;
    if (earlier?.key === key && earlier.shape === shape && earlier.known === known) return earlier.leaves;
    const found = credentialsInValues(toJson(new Map([[key, section]])), shape, known);
    const leaves = found.map(({ path = [key], value }) => ({ path, value }));
    if (isCollection(section)) inSections.set(section, { key, shape, known, leaves });
    return leaves;
  });
}

export const knownAmong = (values: ValueMap, shape?: Shape): Known =>
  credentialLeaves(values, shape).map(({ value }) => value);

/** The values of the credentials that the user's files set. */
export function knownIn(texts: readonly string[], shape?: Shape, reading?: Reading): Known {
  const known = texts.flatMap((text) => {
    const values = readValuesFile(text, reading).value;
    return values ? knownAmong(values, shape) : credentialsInValues(text, shape).map(({ value }) => value);
  });
  return [...new Set(known)];
}
