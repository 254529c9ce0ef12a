import { type ByteString, decodeUtf8 } from "../../core/bytes.ts";
import { type Data, dataAt, type DataMap, isDataList, isDataMap } from "../../core/data.ts";
import { groupedBy } from "../../core/grouped.ts";
import { YamlError } from "../../yaml/error.ts";
import { readYaml } from "../../yaml/read.ts";
import { faultIn, readingYaml, type Source } from "../helm/chart/source.ts";
import { cutList } from "./lists.ts";

export interface Identity {
  kind: string;
  namespace: string;
  name: string;
}

/** One object in a text of manifests. */
export interface Resource extends Identity {
  /** The same object for as long as its `text` is the same. */
  data: DataMap;
  /** The index of its part of the text. */
  part: number;
  /** Its index among the `items`, if that part is a List. */
  item: number | undefined;
  /** What it was read from: its part or, in a long List, a List of its item alone. */
  text: ByteString;
  itemInText: number | undefined;
  linesAbove: number;
}

const BOUNDARY = /\n(?:(?=---(?:[ \t\r\n]|$))|\}\r?\n(?=\{))/g;

/** Cuts where kubectl does: before each `---`, and between JSON objects. Joined, the parts are the text again. */
export function partsOf(text: string): string[] {
  const starts = [0, ...Array.from(text.matchAll(BOUNDARY), (match) => match.index + match[0].length)];
  return starts.map((start, at) => text.slice(start, starts[at + 1]));
}

/** How many lines of a part come before its first key. */
export const linesOfComment = (part: ByteString): number =>
  part.split("\n").findIndex((line) => !/^(?:---)?\s*(?:#|$)/.test(line));

function textAt(data: Data, ...path: string[]): string {
  const field = dataAt(data, path) ?? "";
  return typeof field === "object" ? "" : decodeUtf8(String(field));
}

/** JSON spells a character beyond 16 bits in two halves, and may escape a slash. kubectl reads both, and YAML neither. */
export const jsonAsYaml = (json: string): string =>
  json.replace(/\\(?:u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|.)/g, (escape) => {
    if (escape.length === 2) return escape === "\\/" ? "/" : escape;
    const [high, low] = [escape.slice(2, 6), escape.slice(8)].map((half) => Number.parseInt(half, 16));
    return `\\U${String.fromCharCode(high!, low!).codePointAt(0)!.toString(16).padStart(8, "0")}`;
  });

function itemsOf(data: Data): readonly Data[] | undefined {
  const items = textAt(data, "kind").endsWith("List") ? dataAt(data, ["items"]) : undefined;
  return isDataList(items) ? items : undefined;
}

/** A part of a text, or an item of a List. */
interface Piece {
  text: ByteString;
  data: Data;
  lines: number;
}

/** The pieces of the last few texts, of which an edit changes one. By length, since hashing reads a long text slowly. */
let recent: Map<number, Piece[]>[] = [];
const REMEMBERED = 3;
const LEAST_READ_BY_ITEM = 20_000;

function recalled(text: ByteString, read: (text: ByteString) => Data, pieces: Piece[]): Piece {
  const alike = recent.flatMap((each) => each.get(text.length) ?? []);
  const piece = alike.find((each) => each.text === text) ?? {
    text,
    data: read(text),
    lines: text.split("\n").length - 1,
  };
  pieces.push(piece);
  return piece;
}

/** A List with each item as a piece. Undefined where it must be read whole, which also finds the line of any fault. */
function readByItem(text: ByteString, pieces: Piece[]) {
  const list = text.length > LEAST_READ_BY_ITEM ? cutList(text) : undefined;
  if (!list) return undefined;
  try {
    const around = recalled(`${list.head}- 0\n${list.tail}`, readYaml, pieces);
    const placeholders = itemsOf(around.data);
    if (placeholders?.length !== 1 || placeholders[0] !== 0) return undefined;
    const items = list.items.map((item) => recalled(item, readYaml, pieces));
    return { items, headLines: list.head.split("\n").length - 1, otherLines: around.lines - 1 };
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

const readWhole = (text: ByteString): Data =>
  readYaml(/^(?:\xef\xbb\xbf)?\s*\{\s*"/.test(text) ? jsonAsYaml(text) : text);

/** Throws a `Failure` if the text is not YAML, or holds anything but maps. */
export function resourcesIn(source: Source): Resource[] {
  const pieces: Piece[] = [];
  const resources: Resource[] = [];
  let linesAbove = 0;
  const read = (text: ByteString) => readingYaml(source, "values", () => readWhole(text), linesAbove);
  const add = (data: Data, place: Omit<Resource, keyof Identity | "data">) => {
    if (data === null) return;
    if (!isDataMap(data))
      throw faultIn(
        source,
        "values",
        "a manifest must be a map of keys",
        place.linesAbove + linesOfComment(place.text) + 1,
      );
    const [namespace, name] = [textAt(data, "metadata", "namespace"), textAt(data, "metadata", "name")];
    resources.push({ kind: textAt(data, "kind"), namespace, name, data, ...place });
  };
  for (const [part, text] of partsOf(source.text).entries()) {
    const list = readByItem(text, pieces);
    if (list) {
      for (const [item, piece] of list.items.entries()) {
        const place = { part, item, text: `items:\n${piece.text}`, itemInText: 0 };
        add(dataAt(piece.data, [0]) ?? null, { ...place, linesAbove: linesAbove + list.headLines - 1 });
        linesAbove += piece.lines;
      }
      linesAbove += list.otherLines;
      continue;
    }
    const { data, lines } = recalled(text, read, pieces);
    const items = itemsOf(data);
    if (items) items.forEach((each, item) => add(each, { part, item, text, itemInText: item, linesAbove }));
    else add(data, { part, item: undefined, text, itemInText: undefined, linesAbove });
    linesAbove += lines;
  }
  if (resources.length > 0) recent = [groupedBy(pieces, ({ text }) => text.length), ...recent].slice(0, REMEMBERED);
  return resources;
}
