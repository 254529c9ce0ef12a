import { checkStringSize, spend, visit } from "../../core/budget.ts";
import { type ByteString, decodeUtf8 } from "../../core/bytes.ts";
import { isWord } from "./scalars.ts";

/** A map whose keys are written in the order that they have: a struct. */
export class OrderedMap<Item> extends Map<ByteString, Item> {}

/** A scalar that is written as it stands: a timestamp. */
export class Verbatim {
  readonly text: ByteString;

  constructor(text: ByteString) {
    this.text = text;
  }
}

export type Writable =
  null | boolean | number | bigint | ByteString | Verbatim | readonly Writable[] | ReadonlyMap<ByteString, Writable>;

/** All in which go-yaml's versions, as Helm uses them, differ. */
export interface Style {
  /** How far a list stands right of its key. */
  listIndent: number;
  compareKeys: (a: ByteString, b: ByteString) => number;
  keepsOrderedMaps: boolean;
  float(value: number): string;
  /** From `column` to the end of the last line. Further lines start at `indent`. */
  text(text: ByteString, column: number, indent: number): ByteString;
  /** The key before its colon, or undefined if it takes the form `? key`. */
  inlineKey(key: ByteString): ByteString | undefined;
}

const LONGEST_INLINE_KEY = 128;

export const fitsInline = (key: ByteString): boolean =>
  key.length <= LONGEST_INLINE_KEY && !/[\n\r]|\xc2\x85|\xe2\x80[\xa8\xa9]/.test(key);

const isList = (node: Writable): node is readonly Writable[] => Array.isArray(node);

/** Block style. Each method starts in the middle of a line and ends its last one. */
class Layout {
  output = "";
  private readonly style: Style;

  constructor(style: Style) {
    this.style = style;
  }

  /** At the start of the text, or after `- `, `? ` or `: `. */
  node(node: Writable, column: number, indent: number, depth: number): void {
    visit(depth);
    if (typeof node === "string") this.output += isWord(node) ? `${node}\n` : this.style.text(node, column, indent);
    else if (typeof node === "number") this.output += `${this.style.float(node)}\n`;
    else if (node === null || typeof node !== "object") this.output += `${node}\n`;
    else if (isList(node)) this.list(node, column, depth);
    else if (node instanceof Verbatim) this.output += `${node.text}\n`;
    else this.map(node, column, depth);
    checkStringSize(this.output.length);
  }

  private list(items: readonly Writable[], indent: number, depth: number): void {
    if (items.length === 0) this.output += "[]\n";
    const dash = `${" ".repeat(indent)}- `;
    for (let i = 0; i < items.length; i++) {
      this.output += i === 0 ? "- " : dash;
      this.node(items[i]!, indent + 2, indent + 2, depth + 1);
    }
  }

  private map(map: ReadonlyMap<ByteString, Writable>, indent: number, depth: number): void {
    if (map.size === 0) this.output += "{}\n";
    spend(map.size * 4);
    const keys = [...map.keys()];
    if (!(this.style.keepsOrderedMaps && map instanceof OrderedMap)) keys.sort(this.style.compareKeys);
    const margin = " ".repeat(indent);
    const inner = indent + 2;
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i]!;
      const value = map.get(key)!;
      const isBare = key.length <= LONGEST_INLINE_KEY && isWord(key);
      const written = isBare ? key : this.style.inlineKey(key);
      if (i > 0) this.output += margin;
      if (written === undefined) {
        this.output += `? ${this.style.text(key, inner, inner)}${margin}: `;
        this.node(value, inner, inner, depth + 1);
      } else if (isList(value) ? value.length > 0 : value instanceof Map && value.size > 0) {
        const column = isList(value) ? indent + this.style.listIndent : inner;
        this.output += `${written}:\n${" ".repeat(column)}`;
        this.node(value, column, column, depth + 1);
      } else {
        this.output += `${written}: `;
        this.node(value, inner + (isBare ? key : decodeUtf8(written)).length, inner, depth + 1);
      }
    }
  }
}

export function layOut(root: Writable, style: Style): ByteString {
  const layout = new Layout(style);
  layout.node(root, 0, 2, 0);
  return layout.output;
}
