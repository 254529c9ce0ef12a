import { encodeUtf8 } from "../../../core/bytes.ts";
import type { Value } from "../../jinja/values.ts";
import type { YamlNode } from "./node.ts";
import { entryOutline, type Leaf, type Outline, outlineOf } from "./outline.ts";
import { Page } from "./page.ts";
import { implicitType } from "./scalars.ts";
import { endsInBlankLine, isMultiline, type Style, styleFor, writeScalar } from "./styles.ts";

export interface YamlOptions {
  indent?: number;
  width?: number;
  /** By default, only collections of scalars are written in brackets. */
  usesFlow?: boolean;
  style?: Style;
  keepsKeyOrder?: boolean;
  marksStart?: boolean;
  marksEnd?: boolean;
}

const LONGEST_KEY_BYTES = 128;

interface Place {
  /** Of the collection that holds the node, or -1. */
  indent: number;
  isInFlow: boolean;
  role: "item" | "key" | "value";
}

class Writer {
  readonly #page: Page;
  readonly #options: YamlOptions;
  readonly #step: number;
  readonly #written = new Set<Outline>();
  #isOpenEnded = false;

  constructor(options: YamlOptions) {
    const { indent = 2, width = 80 } = options;
    this.#options = options;
    this.#step = indent > 1 && indent < 10 ? indent : 2;
    this.#page = new Page(width < 0 ? Infinity : width > this.#step * 2 ? width : 80);
  }

  document(root: Outline): string {
    const page = this.#page;
    if (this.#options.marksStart) page.write("---");
    this.#node(root, { indent: -1, isInFlow: false, role: "item" });
    page.moveTo(0);
    return page.text + (this.#options.marksEnd || this.#isOpenEnded ? "...\n" : "");
  }

  #node(node: Outline, place: Place): void {
    if ("text" in node) return this.#scalar(node, place);
    const { children, isMap, anchor } = node;
    if (this.#written.has(node)) return this.#page.token(`*${anchor}`);
    if (anchor) {
      this.#written.add(node);
      this.#page.token(`&${anchor}`);
    }
    const { usesFlow = !this.#options.style && children.every((child) => "text" in child) } = this.#options;
    const isInFlow = place.isInFlow || usesFlow || children.length === 0;
    const page = this.#page;
    const isUnindented = !isInFlow && (place.indent < 0 || (!isMap && place.role === "value" && !page.isInMargin));
    const indent = Math.max(place.indent, 0) + (isUnindented ? 0 : this.#step);
    const inner: Place = { indent, isInFlow, role: "item" };
    if (isInFlow) {
      page.token(isMap ? "{" : "[");
      page.isAfterSpace = true;
    }
    for (let index = 0; index < children.length; index += isMap ? 2 : 1) {
      if (isInFlow && index > 0) page.write(",");
      if (!isInFlow || page.isFull) page.moveTo(indent);
      if (isMap) this.#entry(children[index]!, children[index + 1]!, inner);
      else {
        if (!isInFlow) page.mark("-");
        this.#node(children[index]!, inner);
      }
    }
    if (isInFlow) page.write(isMap ? "}" : "]");
  }

  #entry(key: Outline, value: Outline, place: Place): void {
    const page = this.#page;
    if (
      "text" in key
        ? encodeUtf8(key.text).length <= LONGEST_KEY_BYTES && !isMultiline(key.text)
        : key.children.length === 0
    ) {
      this.#node(key, { ...place, role: "key" });
      page.write(":");
    } else {
      page.mark("?");
      this.#node(key, { ...place, role: "value" });
      if (!place.isInFlow || page.isFull) page.moveTo(place.indent);
      page.mark(":");
    }
    this.#node(value, { ...place, role: "value" });
  }

  #scalar({ text, isString, tag, style: own }: Leaf, { indent, isInFlow, role }: Place): void {
    const setting = { isInFlow, isKey: role === "key", indent: Math.max(indent, 0) + this.#step, step: this.#step };
    const wanted = own || this.#options.style || (isString && implicitType(text) !== "str" ? "'" : "");
    const style = styleFor(text, wanted, setting);
    if (tag || (style && !isString)) this.#page.token(tag ?? "!");
    if (style === "|" || style === ">") this.#isOpenEnded = endsInBlankLine(text);
    writeScalar(this.#page, text, style, setting);
  }
}

/** As PyYAML writes through libyaml, with its sorting, quoting and folding. */
export const writeYaml = (value: Value, options: YamlOptions = {}): string =>
  new Writer(options).document(outlineOf(value, !options.keepsKeyOrder));

/** One entry of a map, which reads back as `node`. With `usesFlow` it is one line. */
export function writeEntry(key: string, node: YamlNode, usesFlow: boolean): string {
  const text = new Writer({ usesFlow, width: -1 }).document({ isMap: true, children: entryOutline(key, node) });
  return usesFlow ? text.slice("{".length, -"}\n".length) : text.slice(0, -1);
}
