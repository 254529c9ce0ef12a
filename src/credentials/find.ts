import type { ValuePath } from "../core/diagnostic.ts";
import { matchAt } from "../core/sticky.ts";
import { asText, base64RunsIn, fromBase64 } from "./base64.ts";
import { isInSchema } from "./crd-schema.ts";
import { finderOf, type Known, type KnownFinder } from "./known.ts";
import { isCredentialLeaf, keysOf, type Role } from "./leaf.ts";
import { type Leaf, type Range, readLeaves } from "./leaves.ts";
import { HINT, readName } from "./names.ts";
import { passwordsInComment } from "./prose.ts";
import { settingsIn } from "./settings.ts";
import { type Found, shapesIn } from "./shapes.ts";

/** Its range lies inside any quotes. */
export interface Credential extends Range {
  /** With the escapes of its leaf decoded. */
  value: string;
  /** The key, flag or variable to call it by. */
  name: string;
  /** The leaf that is or holds it. One in a comment has none. */
  path?: ValuePath;
  /** It is all of that leaf. */
  isWhole: boolean;
}

export interface Clues {
  known?: Known;
  roleOf?: (path: ValuePath) => Role | undefined;
}

type Hit = Found & { value?: string; isWord?: boolean };

/** Of files in files. Each level reads its text once more. */
const DEEPEST = 5;
const IS_FLAG = /^--?[\w.-]+$/;

/** `name: DB_PASSWORD` names the `value` beside it, and `--password` the item after it. */
function pathToJudge({ path, place, text }: Leaf): ValuePath {
  const key = path.at(-1);
  const siblings = place.parent?.scalars;
  if (typeof key === "number") {
    const flag = siblings?.get(key - 1) ?? "";
    return IS_FLAG.test(flag) && !text.startsWith("-") && readName(flag).isSecret ? [flag] : path;
  }
  const name = key === "value" ? (siblings?.get("name") ?? siblings?.get("key")) : undefined;
  return name === undefined || isCredentialLeaf(path, text) ? path : [...path.slice(0, -1), name];
}

function isCredential(leaf: Leaf, role: Role | undefined): boolean {
  const { path, place, text, style } = leaf;
  const section = path.at(-2);
  const isInSecret = place.parent?.parent?.scalars?.get("kind") === "Secret";
  if (!isInSecret || (section !== "data" && section !== "stringData"))
    return (style === "plain" || text.trim() !== "") && isCredentialLeaf(pathToJudge(leaf), text, role);
  const bytes = section === "data" ? fromBase64(text) : undefined;
  const content = bytes === undefined ? text : asText(bytes);
  // Binary data is a key, a key store or an archive, and cannot be looked into.
  return content === undefined || (content.trim() !== "" && isCredentialLeaf(path.slice(-1), content, "secret"));
}

/** Comments that follow each other are read together, as the YAML that they may once have been. */
function commentedTexts(text: string, comments: readonly Range[]): { start: number; text: string }[] {
  const blocks: Range[] = [];
  for (const { start, end } of comments) {
    let margin = start;
    while (text[margin - 1] === " " || text[margin - 1] === "\t") margin--;
    const last = blocks.at(-1);
    if (last && text.slice(last.end, start).trim() === "") last.end = end;
    else blocks.push({ start: margin, end });
  }
  return blocks.map(({ start, end }) => ({
    start,
    text: text.slice(start, end).replace(/^[ \t]*#+/gm, (marks) => " ".repeat(marks.length)),
  }));
}

/** Sorted, with those that overlap joined. */
function joined(hits: Hit[]): Hit[] {
  const apart: Hit[] = [];
  for (const hit of hits.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = apart.at(-1);
    if (!last || last.end <= hit.start) apart.push(hit);
    else if (last.end < hit.end) Object.assign(last, { end: hit.end, value: undefined, isWord: false });
    else Object.assign(last, { name: last.name ?? hit.name, isWord: last.isWord && hit.isWord });
  }
  return apart;
}

class Search {
  /** Those in which the known values were looked for: the text, and what was decoded from it. */
  readonly texts: string[] = [];
  readonly #known: KnownFinder;

  constructor(known: Known | undefined) {
    this.#known = finderOf(known);
  }

  /** What shows without a name. */
  #spelledIn(text: string, depth: number): Hit[] {
    const hits: Hit[] = shapesIn(text).concat(this.#known.occurrencesIn(text));
    this.texts.push(text);
    for (const { start, end } of depth < DEEPEST ? base64RunsIn(text) : []) {
      const content = asText(fromBase64(text.slice(start, end)) ?? "");
      const [inner] = content ? this.inFile(content, depth + 1) : [];
      if (inner) hits.push({ start, end, name: inner.path ? inner.name : undefined });
    }
    return hits;
  }

  /** In a string that is no credential as a whole. With `isSearched`, `#spelledIn` has seen it as it is. */
  inString(text: string, depth: number, isSearched: boolean): Hit[] {
    const isHinted = matchAt(HINT, text, 0) !== null;
    // An escape may hide what would show by its spelling.
    if ((isHinted || text.includes("\\")) && depth < DEEPEST && /^\s*[{[]|\n|: /.test(text))
      return this.inFile(text, depth + 1, isSearched);
    return (isSearched ? [] : this.#spelledIn(text, depth)).concat(isHinted ? settingsIn(text) : []);
  }

  inFile(source: string, depth: number, isSearched = false, roleOf?: Clues["roleOf"]): Credential[] {
    // YAML takes a carriage return alone for a line break too.
    const text = source.replace(/\r(?!\n)/g, "\n");
    const hits = isSearched ? [] : this.#spelledIn(text, depth);
    const { leaves, comments } = readLeaves(text);
    const written: Leaf[] = [];
    for (const leaf of leaves) {
      const { start, end, style, sourceOffset } = leaf;
      const isRepeat = start <= (written.at(-1)?.start ?? -1);
      if (!isRepeat) written.push(leaf);
      // In JSON, the reader has not passed over it.
      if (isInSchema(leaf.path)) continue;
      if (isCredential(leaf, roleOf?.(leaf.path))) {
        hits.push({ start, end, value: leaf.text, name: keysOf(pathToJudge(leaf)).at(-1) });
      } else if (!isRepeat) {
        const isVerbatim = style === "|" || leaf.text === text.slice(start, end);
        // A line that is not YAML would be the same leaf again.
        const inner: Hit[] =
          style === "plain" && isVerbatim && !leaf.place.parent
            ? settingsIn(leaf.text)
            : this.inString(leaf.text, depth, isVerbatim);
        for (const hit of inner) {
          const value = hit.value ?? leaf.text.slice(hit.start, hit.end);
          hits.push({ ...hit, value, start: start + sourceOffset(hit.start), end: start + sourceOffset(hit.end) });
        }
      }
    }
    for (const { start, text: commented } of commentedTexts(text, comments)) {
      for (const hit of this.inString(commented, depth, true))
        hits.push({ ...hit, start: start + hit.start, end: start + hit.end });
    }
    return placed(text, joined(hits.concat(comments.flatMap((comment) => passwordsInComment(text, comment)))), written);
  }
}

/** Gives each hit the leaf that it is in. */
function placed(text: string, hits: readonly Hit[], leaves: readonly Leaf[]): Credential[] {
  let index = 0;
  return hits.flatMap(({ start, end, name, value, isWord }) => {
    while (index < leaves.length && leaves[index]!.end <= start) index++;
    const next = leaves[index];
    const leaf = next && next.start <= start ? next : undefined;
    const keys = leaf ? keysOf(pathToJudge(leaf)) : [];
    const isLabel = keys
      .slice(-2)
      .some((key, at, last) => readName(key).isLabel && (at === last.length - 1 || /labels|selector/i.test(key)));
    if (isWord && isLabel) return [];
    const isWhole = leaf?.start === start && leaf.end === end;
    return {
      start,
      end,
      value: isWhole ? leaf.text : (value ?? text.slice(start, end)),
      name: name ?? keys.at(-1) ?? "",
      path: leaf?.origin.length ? leaf.origin : undefined,
      isWhole,
    };
  });
}

/** The credentials in a text of any format, in order. No two overlap. */
export const findCredentials = (text: string, { known, roleOf }: Clues = {}): Credential[] =>
  new Search(known).inFile(text, 0, false, roleOf);

/** For values that become known only later. The text is read again only if one of them is in it. */
export function startSearch(text: string, roleOf: Clues["roleOf"]): (known?: Known) => Credential[] {
  const search = new Search(undefined);
  const found = search.inFile(text, 0, false, roleOf);
  return (known) =>
    search.texts.some((each) => finderOf(known).occurrencesIn(each).length > 0)
      ? findCredentials(text, { known, roleOf })
      : found;
}

/** The credentials in one value, which is either one itself or a text that may hold some. */
export function findInValue(path: ValuePath, text: string, { known, roleOf }: Clues = {}): Range[] {
  if (text.trim() !== "" && isCredentialLeaf(path, text, roleOf?.(path))) return [{ start: 0, end: text.length }];
  return joined(new Search(known).inString(text, 0, false));
}
