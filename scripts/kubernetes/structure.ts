import type { ApiSchemas, Schema } from "../../src/kubernetes/schemas/schema.ts";
import type { ApiClient } from "./client.ts";

interface Published extends Omit<Schema, "properties" | "items" | "additionalProperties"> {
  allOf?: Published[];
  properties?: Record<string, Published>;
  items?: Published;
  additionalProperties?: Published;
  "x-kubernetes-list-map-keys"?: string[];
  "x-kubernetes-patch-merge-key"?: string;
  "x-kubernetes-group-version-kind"?: { group: string; version: string; kind: string }[];
}

/** The server publishes these as alternatives, or as strings. */
const PATCHES: Record<string, Schema> = {
  Quantity: { "x-kubernetes-int-or-string": true, format: "quantity" },
  IntOrString: { "x-kubernetes-int-or-string": true },
};

const packageOf = (id: string): string => id.slice(0, id.lastIndexOf("."));
const typeOf = (id: string): string => id.slice(id.lastIndexOf(".") + 1);

/** Version 2 of OpenAPI lacks enums, and in older releases version 3 lacks some groups or is not served. */
async function download(client: ApiClient): Promise<Map<string, Published>> {
  type Definitions = Record<string, Published>;
  const { definitions } = await client.get<{ definitions: Definitions }>("/openapi/v2");
  const published = new Map(Object.entries(definitions));
  const index = await client.send("GET", "/openapi/v3");
  if (index.status !== 200) return published;
  const { paths } = JSON.parse(index.body) as { paths: Record<string, unknown> };
  for (const path of Object.keys(paths).filter((each) => /^apis?\/(.+\/)?v\d\w*$/.test(each))) {
    const { components } = await client.get<{ components?: { schemas?: Definitions } }>(`/openapi/v3/${path}`);
    for (const [id, schema] of Object.entries(components?.schemas ?? {})) published.set(id, schema);
  }
  return published;
}

/** A field takes its enum from the types of a `newer` release where the server publishes none. */
export async function structureOf(client: ApiClient, newer: ApiSchemas["types"]): Promise<ApiSchemas> {
  const published = await download(client);
  const resources = [...published].flatMap(([id, schema]) =>
    schema.properties?.metadata
      ? (schema["x-kubernetes-group-version-kind"] ?? []).map((each) => ({ id, ...each }))
      : [],
  );
  // The package of the metadata has a kind, Status, that other groups claim too.
  const groups = new Map(
    resources.flatMap(({ id, group, kind }) => (kind === "Status" ? [] : [[packageOf(id), group]])),
  );
  const types: Record<string, Schema> = {};

  const define = (id: string): string => {
    const [group, version] = packageOf(id).split(".").slice(-2);
    const name = `${typeOf(id)}.${version}.${groups.get(packageOf(id)) || group}`;
    if (!(name in types)) {
      types[name] = {};
      types[name] = strip(published.get(id)!, newer[name]);
    }
    return name;
  };
  const strip = (schema: Published, successor: Schema | undefined): Schema => {
    const id = (schema.allOf?.[0] ?? schema).$ref?.split("/").at(-1);
    if (id) return PATCHES[typeOf(id)] ?? { $ref: define(id) };
    const { type, format, required, properties, items, additionalProperties } = schema;
    const patchKey = schema["x-kubernetes-patch-merge-key"];
    return {
      type,
      format: format === "int64" ? undefined : format,
      enum: schema.enum ?? successor?.enum,
      required,
      properties:
        properties &&
        Object.fromEntries(
          Object.entries(properties).map(([key, each]) => [key, strip(each, successor?.properties?.[key])]),
        ),
      items: items && strip(items, successor?.items),
      mergeKeys: schema["x-kubernetes-list-map-keys"] ?? (patchKey ? [patchKey] : successor?.mergeKeys),
      additionalProperties: additionalProperties && strip(additionalProperties, successor?.additionalProperties),
    };
  };

  const kinds: ApiSchemas["kinds"] = {};
  for (const { id, group, version, kind } of resources) {
    const apiVersion = group ? `${group}/${version}` : version;
    const served = (await client.resourcesOf(apiVersion)).find((each) => each.kind === kind);
    if (served) (kinds[kind] ??= { isNamespaced: served.namespaced, versions: {} }).versions[apiVersion] = define(id);
  }
  return { kinds, types };
}
