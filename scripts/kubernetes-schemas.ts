// Writes the structure of one Kubernetes release's API to src/kubernetes/schemas/RELEASE.json.
// Usage: npm run kubernetes-schemas -- FOLDER, where FOLDER holds that release's kube-apiserver and an etcd:
//   micromamba create -p PREFIX -c conda-forge kubernetes-server=1.34 etcd     (FOLDER is PREFIX/bin)
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { ApiSchemas, Schema } from "../src/kubernetes/schemas/schema.ts";
import { type Ask, withApiServer } from "./kubernetes/api-server.ts";

interface Published extends Omit<Schema, "properties" | "items" | "additionalProperties"> {
  allOf?: Published[];
  properties?: Record<string, Published>;
  items?: Published;
  additionalProperties?: Published;
  "x-kubernetes-group-version-kind"?: {
    group: string;
    version: string;
    kind: string;
  }[];
}

/** The server publishes these as alternatives, or as strings. */
const PATCHES: Record<string, Schema> = {
  Quantity: { "x-kubernetes-int-or-string": true, format: "quantity" },
  IntOrString: { "x-kubernetes-int-or-string": true },
};

const packageOf = (id: string): string => id.slice(0, id.lastIndexOf("."));
const typeOf = (id: string): string => id.slice(id.lastIndexOf(".") + 1);

/** Version 3 of OpenAPI, since the server leaves enums out of version 2. */
async function download(ask: Ask): Promise<Map<string, Published>> {
  const { paths } = JSON.parse(await ask("/openapi/v3")) as {
    paths: Record<string, unknown>;
  };
  const published = new Map<string, Published>();
  for (const path of Object.keys(paths).filter((each) => /^apis?\/(.+\/)?v\d\w*$/.test(each))) {
    const { components } = JSON.parse(await ask(`/openapi/v3/${path}`)) as {
      components: { schemas: Record<string, Published> };
    };
    for (const [id, schema] of Object.entries(components.schemas)) published.set(id, schema);
  }
  return published;
}

function structureOf(release: string, published: ReadonlyMap<string, Published>): ApiSchemas {
  const resources = [...published].flatMap(([id, schema]) =>
    schema.properties?.metadata?.allOf?.[0]?.$ref?.endsWith(".ObjectMeta")
      ? (schema["x-kubernetes-group-version-kind"] ?? []).map((each) => ({
          id,
          ...each,
        }))
      : [],
  );
  const groups = new Map(resources.map(({ id, group }) => [packageOf(id), group]));
  const types: Record<string, Schema> = {};

  const define = (id: string): string => {
    const [group, version] = packageOf(id).split(".").slice(-2);
    const name = `${typeOf(id)}.${version}.${groups.get(packageOf(id)) || group}`;
    if (!(name in types)) {
      types[name] = {};
      types[name] = strip(published.get(id)!);
    }
    return name;
  };
  const strip = (schema: Published): Schema => {
    const id = (schema.allOf?.[0] ?? schema).$ref?.split("/").at(-1);
    if (id) return PATCHES[typeOf(id)] ?? { $ref: define(id) };
    const { type, required, properties, items, additionalProperties } = schema;
    return {
      type,
      enum: schema.enum,
      required,
      properties: properties && Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, strip(each)])),
      items: items && strip(items),
      additionalProperties: additionalProperties && strip(additionalProperties),
    };
  };

  const kinds: ApiSchemas["kinds"] = {};
  for (const { id, group, version, kind } of resources)
    (kinds[kind] ??= {})[group ? `${group}/${version}` : version] = define(id);
  return { release, kinds, types };
}

/** One entry to a line, so that a change is readable. */
function print({ release, kinds, types }: ApiSchemas): string {
  const lines = (record: object) =>
    Object.entries(record)
      .map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)}`)
      .sort()
      .join(",\n");
  return `{"release":"${release}","kinds":{\n${lines(kinds)}\n},"types":{\n${lines(types)}\n}}\n`;
}

const binaries = process.argv[2];
if (!binaries) throw new Error("name the folder that holds kube-apiserver and etcd");
const schemas = await withApiServer(resolve(binaries), async (ask) => {
  const { major, minor } = JSON.parse(await ask("/version")) as {
    major: string;
    minor: string;
  };
  return structureOf(`${major}.${parseInt(minor)}`, await download(ask));
});
writeFileSync(new URL(`../src/kubernetes/schemas/${schemas.release}.json`, import.meta.url), print(schemas));
console.log(`Kubernetes ${schemas.release}: ${Object.keys(schemas.kinds).length} kinds`);
