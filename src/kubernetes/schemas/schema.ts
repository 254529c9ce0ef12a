/** The part of OpenAPI that the bundled schemas and CRDs have in common. */
export interface Schema {
  /** The name of one of the release's `types`. */
  $ref?: string;
  type?: string;
  /** "quantity" for amounts such as `500m`. */
  format?: string;
  enum?: readonly (string | number | boolean)[];
  minimum?: number;
  maximum?: number;
  description?: string;
  required?: readonly string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  items?: Schema;
  "x-kubernetes-int-or-string"?: boolean;
}

/** The structure of one release's API, as scripts/kubernetes-schemas.ts writes it. */
export interface ApiSchemas {
  release: string;
  /** The name of each kind's type, by kind and then by `apiVersion`. */
  kinds: Record<string, Record<string, string>>;
  /** By name, version and group: `Container.v1.core`. */
  types: Record<string, Schema>;
}
