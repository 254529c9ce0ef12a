import { spend, spendOnBytes } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { dataAt, type DataMap, isDataMap } from "../../../core/data.ts";
import { ANY, type Guard, type Term } from "../../gotemplate/analysis/terms.ts";
import { asConverted, asParts, type Mention, mention, type Phrases } from "./phrases.ts";

/** Stands in a line for what an action prints. No byte is equal to it. */
export const HOLE = "\ufffe";

/** The value of a document's `kind` or `apiVersion`, and the conditions under which it is printed. */
export interface Heading {
  text: ByteString;
  holes: readonly Term[];
  guards: readonly Guard[];
}

/** A document as far as it has been followed. */
export interface Draft {
  kind: Heading[];
  apiVersion: Heading[];
  fields: { keys: readonly ByteString[]; mentions: readonly Mention[] }[];
}

/** An open key or list item. */
interface Level {
  column: number;
  keys: readonly ByteString[];
  holds: "item" | "collection" | "scalar" | "text";
  parent: Level | undefined;
}

/** Where one way through a template stands in its YAML. Other ways may start from it too. */
export interface Position {
  /** Several where branches began the document differently. */
  drafts: readonly Draft[];
  level: Level | undefined;
  /** The line so far. */
  line: Heading;
  /** Where ending the line led. */
  next?: Position;
}

const NEW_LINE: Heading = { text: "", holes: [], guards: [] };
export const START: Position = { drafts: [], level: undefined, line: NEW_LINE };

const DASH = /-(?: +|$)/y;
const KEY = /(?:"([^"]*)"|'([^']*)'|([^\s"'[{|>](?:[^:]|:(?! |$)){0,1023})):(?: +|$)/y;
const QUOTED_HOLE = /^(["'])\ufffe\1$/;

/** Reads YAML with holes in it by its indentation, and notes the field that each hole is in. */
export class LineReader {
  readonly drafts: Draft[] = [];
  readonly #phrases: Phrases;
  readonly #defaults: DataMap;

  constructor(phrases: Phrases, defaults: DataMap) {
    this.#defaults = defaults;
    this.#phrases = phrases;
  }

  /** Each branch that follows a line ends it, but it is read once. */
  endLine(position: Position): Position {
    if (position.line.text === "") return position;
    return (position.next ??= this.#read(position));
  }

  #read({ drafts, level, line }: Position): Position {
    const text = line.text.trimEnd();
    spend(10);
    spendOnBytes(text.length);
    let column = text.search(/[^ ]/);
    const next = (): Position => ({ drafts, level, line: NEW_LINE });
    if (column === -1) return next();
    if (level?.holds === "text" && column > level.column) {
      this.#note(drafts, level.keys, asParts(this.#mentionsIn(line.holes)));
      return next();
    }
    if (text.startsWith("---")) return START;
    if (text[column] === "#") return next();

    const open = (key: ByteString, holds: Level["holds"]) => {
      spend(level?.keys.length ?? 0);
      level = {
        column,
        keys: [...(level?.keys ?? []), key],
        holds,
        parent: level,
      };
    };
    const start = column;
    const innermost = level;
    while (level && level.column > column) level = level.parent;
    const isAfterDeeperLine = level !== innermost && level?.holds !== "item";
    if (level?.column === column && level.holds === "item") level = level.parent;
    // A list may stand in the column of its key.
    const mayBeItems = () =>
      text[column] === "-" || (text[column] === HOLE && !isAfterDeeperLine && !this.#printsMap(line.holes));
    if (level?.column === column && !(level.holds === "collection" && mayBeItems())) level = level.parent;
    for (DASH.lastIndex = column; DASH.test(text); column = DASH.lastIndex) open(ANY, "item");

    KEY.lastIndex = column;
    const key = KEY.exec(text);
    const name = key && (key[1] ?? key[2] ?? key[3]!.trimEnd());
    const rest = text
      .slice(key ? KEY.lastIndex : column)
      .split(" #", 1)[0]!
      .trimEnd();
    const holes = name ? line.holes.slice(name.split(HOLE).length - 1) : line.holes;
    if (name !== null) {
      if (level?.column === column) level = level.parent;
      const isHeading = !level && (name === "kind" || name === "apiVersion");
      // Documents that exclude each other need no separator.
      if (isHeading && drafts.some((draft) => draft[name].length > 0 && draft.fields.length > 0)) drafts = [];
      if (drafts.length === 0) this.drafts.push(...(drafts = [{ kind: [], apiVersion: [], fields: [] }]));
      if (isHeading) for (const draft of drafts) draft[name].push({ ...line, text: rest, holes });
      open(name.includes(HOLE) ? ANY : name, rest === "" ? "collection" : /^[|>]/.test(rest) ? "text" : "scalar");
      if (isHeading) return next();
    } else if (level?.holds === "item" && /^[|>]/.test(rest)) level = { ...level, holds: "text" };

    const keys = level?.keys ?? [];
    const mentions = this.#mentionsIn(holes);
    if (rest !== HOLE) this.#note(drafts, keys, QUOTED_HOLE.test(rest) ? asConverted(mentions) : asParts(mentions));
    else this.#note(drafts, keys, key || column > start ? mentions : mentions.map(onItsOwnLine));
    return next();
  }

  #printsMap(holes: readonly Term[]): boolean {
    return this.#mentionsIn(holes).some(({ place }) => isDataMap(dataAt(this.#defaults, place.keys)));
  }

  #mentionsIn(holes: readonly Term[]): Mention[] {
    return holes.flatMap((hole) => this.#phrases.of(hole));
  }

  #note(drafts: readonly Draft[], keys: readonly ByteString[], mentions: readonly Mention[]): void {
    spend(drafts.length);
    if (mentions.length > 0) for (const { fields } of drafts) fields.push({ keys, mentions });
  }
}

const onItsOwnLine = (each: Mention): Mention => (each.as === "value" ? mention(each.place, "source") : each);
