import type { Data } from "../../core/data.ts";

/** One of `x-kubernetes-validations`. */
export interface CelRule {
  rule: string;
  message: string;
  /** The keys that lead to the field to blame. */
  fieldPath: readonly string[];
  /** It applies to a new object too, although it reads `oldSelf`. */
  isOldOptional: boolean;
}

/** What only the schemas of CRDs say. */
export interface Constraints {
  /** Keywords that judge a value by itself, such as `pattern` and `maxItems`, as JSON Schema has them. */
  assertions: Record<string, string | number | boolean>;
  default: Data | undefined;
  isNullable: boolean;
  /** Keys that the schema does not name are kept. */
  isOpen: boolean;
  /** It has an `apiVersion`, a `kind` and `metadata` of its own. */
  isResource: boolean;
  isSet: boolean;
  rules: readonly CelRule[];
  allOf: readonly Schema[];
  anyOf: readonly Schema[];
  oneOf: readonly Schema[];
  not: Schema | undefined;
}

/** The part of OpenAPI that the bundled schemas and CRDs use. */
export interface Schema {
  /** The name of one of the release's `types`. */
  $ref?: string;
  type?: string;
  /** OpenAPI's, and "quantity" for amounts such as `500m`. */
  format?: string;
  enum?: readonly (string | number | boolean)[];
  minimum?: number;
  maximum?: number;
  description?: string;
  required?: readonly string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  items?: Schema;
  /** The fields that tell the items of a list apart. */
  mergeKeys?: readonly string[];
  "x-kubernetes-int-or-string"?: boolean;
  constraints?: Constraints;
}

export interface ApiKind {
  isNamespaced: boolean;
  /** The name of the kind's type, by `apiVersion`. */
  versions: Record<string, string>;
}

/** The structure of one release's API, as scripts/kubernetes-schemas.ts writes it. */
export interface ApiSchemas {
  kinds: Record<string, ApiKind>;
  /** By name, version and group: `Container.v1.core`. */
  types: Record<string, Schema>;
}
