import { type ByteString, decodeUtf8 } from "../core/bytes.ts";
import { Document } from "./document.ts";
import type { Scalar } from "./resolve.ts";
import { isScalar, isTreeMap, jsonTypeName, keyText, scalarText, type Tree, type TreeMap } from "./tree.ts";
import { replaceInvalidUtf8 } from "./utf8.ts";

interface ManifestHead {
  apiVersion: ByteString;
  kind: ByteString;
  name: ByteString;
  /** Helm does not read it, so anything but a scalar counts as none. */
  namespace: ByteString;
  annotations: ReadonlyMap<ByteString, ByteString>;
}

/** A value of the wrong type, in the words of Go's JSON decoder and in ours. */
interface Mismatch {
  map: TreeMap | undefined;
  key: Scalar;
  wording: ByteString;
  problem: string;
}

const METADATA_TYPE =
  'struct { Name string "json:\\"name\\""; Annotations map[string]string "json:\\"annotations\\"" }';

/** Go matches fields whatever their case, and counts the Kelvin sign and the long s as k and s. */
function fieldOf(key: Scalar): string {
  if (typeof key !== "string") return "";
  return key.replaceAll("\xe2\x84\xaa", "k").replaceAll("\xc5\xbf", "s").toLowerCase();
}

const isHeadField = (key: Scalar, depth: number): boolean =>
  depth > 1 ? key !== "labels" : /^(?:apiversion|kind|metadata)$/.test(fieldOf(key));

const PLAIN_NAMES = { object: "a map", array: "a list", string: "text", bool: "a boolean", number: "a number" };

/** Fills a head as Go's JSON decoder would: in the order of the keys, and on past the first mismatch. */
class HeadDecoder {
  readonly head = { apiVersion: "", kind: "", name: "", namespace: "", annotations: new Map<ByteString, ByteString>() };
  mismatch: Mismatch | undefined = undefined;
  /** The document, with text in place of the scalars that become text. */
  readonly asText: Tree;

  constructor(root: Tree) {
    const head = this.head;
    if (root !== null && !isTreeMap(root)) {
      const type = jsonTypeName(root);
      const wording = `${type} into Go value of type util.SimpleHead`;
      this.mismatch = {
        map: undefined,
        key: null,
        wording,
        problem: `a manifest must be a map, but this is ${PLAIN_NAMES[type]}`,
      };
    }
    this.asText = mapEntries(root, (map, key, value) => {
      const field = fieldOf(key);
      if (field === "metadata") return this.metadata(map, key, value);
      if (field !== "kind" && field !== "apiversion") return value;
      const name = field === "kind" ? "kind" : "apiVersion";
      const text = this.text(map, key, `SimpleHead.${name}`, name);
      head[name] = text ?? head[name];
      return text ?? value;
    });
  }

  private metadata(parent: TreeMap, parentKey: Scalar, metadata: Tree): Tree {
    const head = this.head;
    if (metadata === null) {
      head.name = "";
      head.annotations.clear();
    } else if (!isTreeMap(metadata)) this.refuse(parent, parentKey, "SimpleHead.metadata", METADATA_TYPE, "metadata");
    return mapEntries(metadata, (map, key, value) => {
      const field = fieldOf(key);
      if (key === "namespace" && isScalar(value)) head.namespace = scalarText(value) ?? "";
      if (field === "annotations") return this.annotations(map, key, value);
      const text = field === "name" ? this.text(map, key, ".metadata.name", "metadata.name") : undefined;
      head.name = text ?? head.name;
      return text ?? value;
    });
  }

  private annotations(parent: TreeMap, parentKey: Scalar, annotations: Tree): Tree {
    const goField = ".metadata.annotations";
    if (annotations === null) this.head.annotations.clear();
    else if (!isTreeMap(annotations)) this.refuse(parent, parentKey, goField, "map[string]string", goField.slice(1));
    return mapEntries(annotations, (map, key, value) => {
      const name = replaceInvalidUtf8(keyText(key) ?? "");
      const text = this.text(map, key, goField, `the annotation "${name}"`);
      this.head.annotations.set(name, text ?? "");
      return text ?? value;
    });
  }

  private text(map: TreeMap, key: Scalar, goField: string, subject: ByteString): ByteString | undefined {
    const value = map.get(key)!;
    if (!isScalar(value)) this.refuse(map, key, goField, "string", subject);
    const text = scalarText(value);
    return text && replaceInvalidUtf8(text);
  }

  private refuse(map: TreeMap, key: Scalar, goField: string, goType: string, subject: ByteString): void {
    const type = jsonTypeName(map.get(key)!);
    const problem = `${decodeUtf8(subject)} must be ${goType === "string" ? "text" : "a map"}, but it is ${PLAIN_NAMES[type]}`;
    this.mismatch ??= { map, key, wording: `${type} into Go struct field ${goField} of type ${goType}`, problem };
  }
}

const byText = (a: Scalar, b: Scalar): number => (String(a) < String(b) ? -1 : 1);

/** Replaces the values of a map, in the order of its keys. Anything else stays as it is. */
function mapEntries(tree: Tree, replace: (map: TreeMap, key: Scalar, value: Tree) => Tree): Tree {
  if (!isTreeMap(tree)) return tree;
  const replaced = new Map<Scalar, Tree>();
  for (const key of [...tree.keys()].sort(byText)) replaced.set(key, replace(tree, key, tree.get(key)!));
  return replaced;
}

/** What Helm reads of a rendered document. It checks all of the document, and throws a `YamlError` where Helm fails. */
export function readManifestHead(text: ByteString): ManifestHead {
  const quick = new Document(text, "integers", isHeadField);
  if (quick.isSettled) {
    const { head, mismatch } = new HeadDecoder(quick.root);
    if (!mismatch) return head;
  }
  const faithful = new Document(text, "faithful");
  const { head, mismatch, asText } = new HeadDecoder(faithful.root);
  faithful.toData(asText, Number);
  if (!mismatch) return head;
  const message = `error unmarshaling JSON: while decoding JSON: json: cannot unmarshal ${mismatch.wording}`;
  throw faithful.errorAt(mismatch.map, mismatch.key, message, mismatch.problem);
}
