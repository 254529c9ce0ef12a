import { Definitions } from "./definitions.ts";
import type { ApiSchemas, Schema } from "./schema.ts";

const REFERENCE = "https://kubernetes.io/docs/reference/generated/kubernetes-api";
const METADATA: Schema = { $ref: "ObjectMeta.v1.meta" };
const UNKNOWN_KIND: Schema = { properties: { metadata: METADATA } };

const own = <T>(record: Record<string, T> | undefined, key: string): T | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

const groupOf = (apiVersion: string): string => apiVersion.replace(/\/?[^/]*$/, "");

/** A field of a resource. */
export interface ApiField {
  schema: Schema;
  /** The name of the nearest built-in type that it lies in. */
  owner: string | undefined;
}

/** The schemas of one Kubernetes release, and of the custom resources that a chart defines. */
export class Catalogue {
  readonly #api: ApiSchemas;
  readonly #definitions: Definitions;

  private constructor(api: ApiSchemas, definitions: Definitions) {
    this.#api = api;
    this.#definitions = definitions;
  }

  /** `crdFiles` are YAML texts. */
  static async ofNewestRelease(crdFiles: readonly string[]): Promise<Catalogue> {
    const { default: api } = await import("./1.34.json");
    return new Catalogue(api, new Definitions(crdFiles));
  }

  /** By the first of `apiVersions` that is known. With none given, any will do. Any kind has at least its metadata. */
  resource(apiVersions: readonly string[], kind: string): ApiField {
    const pick = <T>(versions: ReadonlyMap<string, T>) =>
      apiVersions.length === 0
        ? [...versions.values()].at(-1)
        : apiVersions.map((each) => versions.get(each)).find(Boolean);
    const served = new Map(Object.entries(own(this.#api.kinds, kind) ?? {}));
    // A version that is no longer served differs little from its successor.
    const groups = new Set(apiVersions.map(groupOf));
    const name =
      pick(served) ?? [...served].findLast(([each]) => groups.has(groupOf(each)) || groups.has("extensions"))?.[1];
    if (name) return { schema: { $ref: name }, owner: undefined };
    const custom = pick(this.#definitions.schemasOf(kind)) ?? UNKNOWN_KIND;
    return {
      schema: {
        ...custom,
        properties: { ...custom.properties, metadata: METADATA },
      },
      owner: undefined,
    };
  }

  resolve(schema: Schema): Schema {
    return schema.$ref ? this.#api.types[schema.$ref]! : schema;
  }

  /** Null stands for any key or list index. */
  child({ schema, owner }: ApiField, key: string | null): ApiField | undefined {
    const { properties, additionalProperties, items } = this.resolve(schema);
    const child = (key === null ? items : own(properties, key)) ?? additionalProperties;
    return child && { schema: child, owner: schema.$ref ?? owner };
  }

  /** Where the API reference describes a field. */
  urlOf({ owner }: ApiField): string | undefined {
    return owner && `${REFERENCE}/v${this.#api.release}/#${owner.toLowerCase().replaceAll(".", "-")}`;
  }
}
