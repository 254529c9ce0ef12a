import { encodeUtf8 } from "../core/bytes.ts";
import type { ValuePath } from "../core/diagnostic.ts";
import { asText, fromBase64 } from "../credentials/base64.ts";
import { spanOfSchemas } from "../credentials/crd-schema.ts";
import { type Credential, findCredentials, findInValue } from "../credentials/find.ts";
import { finderOf, type Known, type KnownFinder } from "../credentials/known.ts";
import { readLeaves } from "../credentials/leaves.ts";
import { masked, maskText } from "../credentials/mask.ts";
import { readName } from "../credentials/names.ts";
import { looksRandom } from "../credentials/shapes.ts";
import type { RenderedDocument } from "../engine/dialect.ts";
import { linesOf } from "./lines.ts";
import { textAt } from "./object.ts";
import { parsedOf } from "./resource.ts";

/** An entry of a Secret or a ConfigMap. */
export interface DataFile {
  name: string;
  section: (typeof SECTIONS)[number];
  /** Where its value starts in the manifest. */
  line: number;
  /** It is written in base64. */
  isEncoded: boolean;
  /** Decoded, and empty if it is binary. */
  text: string;
  masked: string;
  /** The passwords and keys that it is or holds. */
  passwords: string[];
  isBinary: boolean;
  /** In bytes. */
  size: number;
}

interface CredentialField {
  /** From the top of the resource. */
  path: ValuePath;
  line: number;
  name: string;
  value: string;
  isWhole: boolean;
}

const SECTIONS = ["data", "stringData", "binaryData"] as const;

/** Works once for each resource, for as long as the known credentials stay the same. */
function remembered<Result>(work: (resource: RenderedDocument, known?: Known) => Result): typeof work {
  const results = new WeakMap<RenderedDocument, { finder: KnownFinder; result: Result }>();
  return (resource, known) => {
    const finder = finderOf(known);
    const earlier = results.get(resource);
    const result = earlier?.finder === finder ? earlier.result : work(resource, known);
    results.set(resource, { finder, result });
    return result;
  };
}

/** Gives the lines of offsets that come in order. */
function lineCounter(text: string): (offset: number) => number {
  let [line, feed] = [1, text.indexOf("\n")];
  return (offset) => {
    for (; feed >= 0 && feed < offset; line++) feed = text.indexOf("\n", feed + 1);
    return line;
  };
}

export const credentialsOf = remembered(({ kind, text }, known): Credential[] => {
  // A schema can be a megabyte of prose about passwords.
  const gap = kind === "CustomResourceDefinition" ? spanOfSchemas(text) : undefined;
  if (!gap) return findCredentials(text, { known });
  const inText = (offset: number) => (offset > gap.start ? offset + gap.end - gap.start : offset);
  const found = findCredentials(text.slice(0, gap.start) + text.slice(gap.end), { known });
  return found.map((each) => ({ ...each, start: inText(each.start), end: inText(each.end) }));
});

/** Every line keeps its number. A value in base64 is masked whole if it is or holds a credential. */
export const maskedResource = remembered((resource, known): RenderedDocument => {
  const credentials = credentialsOf(resource, known);
  return credentials.length > 0 ? { ...resource, text: masked(resource.text, credentials) } : resource;
});

export const maskManifest = (resource: RenderedDocument, known?: Known): string => maskedResource(resource, known).text;

export const credentialFields = remembered((resource, known): CredentialField[] => {
  const lineAt = lineCounter(resource.text);
  return credentialsOf(resource, known).flatMap(({ path, start, name, value, isWhole }) =>
    path ? { path, line: lineAt(start), name, value, isWhole } : [],
  );
});

/** The entries of a Secret or a ConfigMap, in the order of its text. */
export const filesOf = remembered((resource, known): DataFile[] => {
  const { kind, text: source } = resource;
  if (kind !== "Secret" && kind !== "ConfigMap") return [];
  const object = parsedOf(resource);
  const lineAt = lineCounter(source);
  const roleOf = () => (kind === "Secret" ? "secret" : undefined);
  return readLeaves(source).leaves.flatMap(({ path, start }) => {
    const section = SECTIONS.find((each) => each === path[0]);
    const name = path[1];
    if (!section || typeof name !== "string" || path.length > 2) return [];
    const written = textAt(object, section, encodeUtf8(name));
    const isEncoded = section === "binaryData" || (section === "data" && kind === "Secret");
    const bytes = isEncoded ? fromBase64(written) : undefined;
    const text = bytes === undefined ? written : asText(bytes);
    const found = text ? findInValue([name], text, { known, roleOf }) : [];
    const values = found.map((each) => text!.slice(each.start, each.end));
    // All of a Secret's entry is masked, but a mode or a region in one is no password where else it stands.
    const isSetting = values[0] === text && !readName(name).isSecret && !looksRandom(text ?? "");
    return {
      name,
      section,
      line: lineAt(start),
      isEncoded: bytes !== undefined,
      text: text ?? "",
      masked: masked(text ?? "", found),
      passwords: isSetting ? [] : values,
      isBinary: text === undefined,
      size: (bytes ?? encodeUtf8(written)).length,
    };
  });
});

/** Masks the lines of the file that a line of a resource holds in base64. */
export function maskDecoded(
  resource: RenderedDocument,
  line: number,
  lines: readonly string[],
  known?: Known,
): string[] {
  const text = lines.join("\n");
  const file = filesOf(resource, known).find((each) => each.line === line && each.text.trimEnd() === text.trimEnd());
  return linesOf(file?.masked ?? maskText(text, known));
}

/** The passwords and keys that Secrets hold, which may be generated or come from a value of any name. */
export const knownInSecrets = (documents: readonly RenderedDocument[], known?: Known): Known =>
  documents.flatMap((each) =>
    each.kind === "Secret" ? filesOf(each, known).flatMap(({ passwords }) => passwords) : [],
  );
