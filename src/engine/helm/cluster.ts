import { type ByteString, encodeUtf8 } from "../../core/bytes.ts";
import { type Data, type DataMap, isDataList, isDataMap } from "../../core/data.ts";
import { failure } from "../../core/diagnostic.ts";
import { excerptAround } from "../../core/excerpt.ts";
import { YamlError } from "../../yaml/error.ts";
import { readYamlTyped } from "../../yaml/read.ts";

interface ClusterObject {
  apiVersion: ByteString;
  kind: ByteString;
  /** Empty for an object that every namespace finds. */
  namespace: ByteString;
  name: ByteString;
  /** Its whole numbers are int64, as the Kubernetes client gives them. */
  data: DataMap;
}

/** The objects that `lookup` can find. */
export type Cluster = readonly ClusterObject[];

const FILE = "cluster objects";

const textAt = (map: Data | undefined, key: string): ByteString => {
  const value = isDataMap(map) ? map.get(key) : undefined;
  return typeof value === "string" ? value : "";
};

/** Reads YAML documents, each an object or a list of them as `kubectl get -o yaml` prints it. */
export function readCluster(yaml: string): Cluster {
  const text = encodeUtf8(yaml);
  const objects: ClusterObject[] = [];
  let firstLine = 1;
  const refuse = (message: string, line: number, column?: number) =>
    failure("option", message, { location: { file: FILE, line, column }, excerpt: excerptAround(text, line, column) });

  function add(data: Data): void {
    const items = isDataMap(data) && textAt(data, "kind").endsWith("List") ? data.get("items") : data;
    if (isDataList(items)) return items.forEach(add);
    const metadata = isDataMap(data) ? data.get("metadata") : undefined;
    const object = {
      apiVersion: textAt(data, "apiVersion"),
      kind: textAt(data, "kind"),
      name: textAt(metadata, "name"),
    };
    const missing = Object.entries(object).find(([, value]) => value === "")?.[0];
    if (missing)
      throw refuse(`an object for lookup needs ${missing === "name" ? "metadata.name" : missing}`, firstLine);
    objects.push({ ...object, namespace: textAt(metadata, "namespace"), data: data as DataMap });
  }

  for (const document of text.split(/^(?=---(?:\s|$))/m)) {
    try {
      const data = readYamlTyped(document);
      if (data !== null) add(data);
    } catch (error) {
      throw error instanceof YamlError ? refuse(error.problem, firstLine + error.line - 1, error.column) : error;
    }
    firstLine += document.split("\n").length - 1;
  }
  return objects;
}
