import type { ValuePath } from "../core/diagnostic.ts";
import type { Key, Scalar } from "./value.ts";

export type ValueType = "string" | "integer" | "number" | "boolean" | "map" | "list" | "null";

/** What a value stands for, which decides on its editor and on whether it is essential. */
export type Meaning =
  | "image"
  | "image-reference"
  | "image-tag"
  | "replicas"
  | "resources"
  | "cpu"
  | "memory"
  | "storage-size"
  | "env"
  | "port"
  | "ports"
  | "probe"
  | "labels"
  | "annotations"
  | "tolerations"
  | "affinity"
  | "volumes"
  | "volume-mounts"
  | "security-context"
  | "host"
  | "ingress-hosts"
  | "cron"
  | "credential"
  | "long-text";

export interface Comparison {
  /** From the top of the values. */
  path: ValuePath;
  equals: Scalar;
  isNegated: boolean;
}

/** True if, for any entry of the outer list, all of its comparisons hold. */
export type Visibility = readonly (readonly Comparison[])[];

/** What is known of a value apart from its default. Shapes may refer to themselves, and survive `structuredClone`. */
export interface Shape {
  types?: readonly ValueType[];
  /** The only values allowed. */
  choices?: readonly Scalar[];
  /** Common values, among others that are allowed. */
  suggestions?: readonly Scalar[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  /** Each is what stands between the brackets of a character class, as in `a-z0-9`. */
  validCharacters?: string;
  invalidCharacters?: string;
  slider?: { minimum: number; maximum: number; step: number; unit: string };
  isRequired?: boolean;
  title?: string;
  description?: string;
  meaning?: Meaning;
  /** The Kubernetes field that it lands in, such as `Deployment.spec.replicas`, and that field's reference page. */
  landing?: { field: string; url?: string; isPart?: boolean };
  visibleIf?: Visibility;
  properties?: ReadonlyMap<string, Shape>;
  /** For the keys of a map that `properties` does not list. */
  others?: Shape;
  items?: Shape;
}

export const childShape = (shape: Shape | undefined, key: Key): Shape | undefined =>
  typeof key === "number" ? shape?.items : (shape?.properties?.get(key) ?? shape?.others);

export function rangeInWords(least: number | undefined, most: number | undefined): string | undefined {
  if (least === undefined) return most === undefined ? undefined : `at most ${most}`;
  return most === undefined ? `at least ${least}` : `${least} to ${most}`;
}

/** A titled list of values that the form shows ahead of the rest. */
export interface Group {
  title: string;
  paths: readonly ValuePath[];
}
