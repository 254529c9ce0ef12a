import type { ByteString } from "../../../src/core/bytes.ts";
import type { Dice } from "../dice.ts";
import { digits, LOOKALIKES, mutate, NON_ASCII, WORDS } from "./text.ts";

const STRAYS = [
  ..."-,:,?,#,[,],{,},',\",\\,|,>,&,*,!,%,@,`,- ,: ,? , #,\n,\n\n, ,\t,{},[],{{ a }},&a ,*a,!!str ,<<: ,---".split(","),
  ",",
  "\n---\n",
  "\n...\n",
  "\n\t",
  "\n- ",
  "\n%YAML 1.1\n",
  "\n{}\n",
  "|\n",
  "~: ",
  "!e!x ",
  "!<a> ",
  "!%c3%a9 ",
];
const PHRASES = [
  "http://a.b/c?d=e#f",
  "a:b",
  "a#b",
  "-x",
  "?x",
  ":x",
  "it's",
  'say "hi"',
  "a, b",
  "x[0]",
  "$(A)",
  "a\tb",
];
const ESCAPES = String.raw`\n \t \" \\ \0 \e \x41 \xe9 \u00e9 \U0001F600 \N \_ \L \P \' \r`.split(" ");
const TAGS = [
  "!!str",
  "!!str",
  "!custom",
  "!",
  "!!int",
  "!!float",
  "!!bool",
  "!!null",
  "!!map",
  "!!timestamp",
  "!!binary",
];

/** Writes well-formed YAML in every style. */
class Author {
  readonly #dice: Dice;
  readonly #anchors: string[] = [];

  constructor(dice: Dice) {
    this.#dice = dice;
  }

  /** What follows a `key:` or a `-` whose block is at `indent`, to the end of its last line. */
  value(indent: number, depth: number, inMap: boolean): ByteString {
    const dice = this.#dice;
    const space = dice.chance(0.03) ? "  " : inMap && dice.chance(0.02) ? "\t" : " ";
    if (this.#anchors.length > 0 && dice.chance(0.15)) return ` *${dice.pick(this.#anchors)}${this.#lineEnd()}`;
    const anchor = dice.chance(0.1) ? dice.pick(["a", "b", "base-1"]) : "";
    const tag = dice.chance(0.04) ? dice.pick(TAGS) : "";
    const properties = [anchor && ` &${anchor}`, tag && ` ${tag}`];
    const before = (dice.chance(0.5) ? properties : properties.toReversed()).join("");
    const inner = indent + dice.pick([2, 2, 2, 1, 4]);
    const choice = dice.between(depth > 0 ? 0 : 4, 11);
    let text: ByteString;
    if (choice < 4) {
      const isList = choice < 2;
      if (!inMap && !before && dice.chance(0.7)) text = ` ${this.block(indent + 2, depth - 1, isList).trimStart()}`;
      else text = this.#lineEnd() + this.block(isList && inMap && dice.chance(0.5) ? indent : inner, depth - 1, isList);
    } else if (choice === 4) text = space + this.#blockScalar(indent, inner);
    else if (choice === 5) text = space + this.flow(inner, 2) + this.#lineEnd();
    else if (choice === 6 && dice.chance(0.5)) text = this.#lineEnd();
    else text = (dice.chance(0.05) ? `\n${" ".repeat(inner)}` : space) + this.scalar(inner, false) + this.#lineEnd();
    if (anchor) this.#anchors.push(anchor);
    return before + text;
  }

  block(indent: number, depth: number, isList: boolean): ByteString {
    const dice = this.#dice;
    const margin = " ".repeat(indent);
    const entry = () => {
      if (isList) return `-${this.value(indent, depth, false)}`;
      if (dice.chance(0.04))
        return `? ${this.scalar(indent + 2, false)}\n${margin}:${this.value(indent, depth, false)}`;
      if (dice.chance(0.05)) return `<<: ${this.#merged()}\n`;
      return `${this.#key()}${dice.chance(0.03) ? " " : ""}:${this.value(indent, depth, true)}`;
    };
    return dice.several(1, 3, () => margin + entry()).join("");
  }

  flow(indent: number, depth: number): ByteString {
    const dice = this.#dice;
    const gap = () => dice.pick(["", "", " ", " ", " ", "\t", "\n", `\n${" ".repeat(indent)}`, " # c\n"]);
    const item = () => (depth > 0 && dice.chance(0.3) ? this.flow(indent, depth - 1) : this.scalar(indent, true));
    const pair = () => dice.pick([`${this.#key()}: ${item()}`, `"k":${item()}`, `? ${this.#key()} : ${item()}`, "e: "]);
    const isList = dice.chance(0.5);
    const entries = dice.several(0, 3, () => gap() + (dice.chance(isList ? 0.9 : 0.1) ? item() : pair()) + gap());
    const body = entries.join(",") + (entries.length > 0 && dice.chance(0.1) ? "," : "");
    return isList ? `[${body}]` : `{${body}}`;
  }

  scalar(indent: number, inFlow: boolean): ByteString {
    const dice = this.#dice;
    if (dice.chance(0.01)) return dice.pick([".inf", "-.Inf", ".nan", "aGk=", "/w=="]);
    if (dice.chance(0.3))
      return dice.chance(0.8) ? dice.pick(LOOKALIKES) : `${digits(dice, 1, 9)}.${digits(dice, 0, 6)}`;
    const margin = " ".repeat(indent);
    const join = (words: string[], extra: string[]) =>
      words.reduce(
        (all, word) => all + dice.pick([" ", " ", " ", "  ", `\n${margin}`, ` \n\n${margin} `, ...extra]) + word,
      );
    const word = () => dice.pick(dice.pick(inFlow ? [WORDS, NON_ASCII] : [WORDS, WORDS, NON_ASCII, PHRASES]));
    const style = dice.between(0, 3);
    if (style < 2) return join(dice.several(1, dice.pick([1, 4]), word), []);
    const words = dice.several(1, 4, () =>
      dice.chance(0.2) ? dice.pick(["", "a: b", " #", "{", ...LOOKALIKES]) : word(),
    );
    if (style === 2) return `'${join(words, ["\n", "\t\n\t"]).replaceAll("'", "''")}'`;
    const escaped = words.map((each) => each.replaceAll('"', '\\"'));
    return `"${join(escaped, [dice.pick(ESCAPES), `\\\n${margin}`, " \\\n\n\\ ", "\\ \n"])}"`;
  }

  #key(): ByteString {
    const dice = this.#dice;
    if (dice.chance(0.8)) return dice.pick(WORDS);
    if (dice.chance(0.01)) return "k".repeat(dice.between(1020, 1026));
    const alias = this.#anchors.length > 0 && dice.chance(0.3) ? `*${dice.pick(this.#anchors)} ` : "two words";
    // Go settles at random between keys such as 1 and 1.0, which differ until they become text.
    const typed = dice.pick(["80", "0x10", "2.50", "1e7", "on", "No", "2001-01-01", "-3", "0.1e-6"]);
    return dice.pick([typed, typed, alias, '"a b"', "'<<'", '""', "&k anchored", "!!str 5", dice.pick(NON_ASCII)]);
  }

  #merged(): ByteString {
    const dice = this.#dice;
    const map = () =>
      this.#anchors.length > 0 && dice.chance(0.4) ? `*${dice.pick(this.#anchors)}` : `{a: ${digits(dice, 1, 1)}}`;
    return dice.chance(0.6) ? map() : `[${dice.several(0, 3, map).join(", ")}]`;
  }

  #blockScalar(outer: number, indent: number): ByteString {
    const dice = this.#dice;
    const hints = [dice.pick(["", "", "-", "+"]), dice.chance(0.2) ? String(indent - Math.max(outer, 0) || 1) : ""];
    const header = dice.pick(["|", ">"]) + (dice.chance(0.5) ? hints : hints.toReversed()).join("");
    const margin = " ".repeat(indent);
    const line = (i: number) =>
      dice.chance(0.25)
        ? " ".repeat(dice.between(0, indent + Math.min(i, 2)))
        : margin +
          dice.pick(i > 0 ? ["", "", "", " ", "\t"] : [""]) +
          dice.pick([...PHRASES, "# c", "k: v ", "- é", "---"]).replace("é", NON_ASCII[0]!);
    return `${header}${dice.pick(["", "", " # c", " "])}\n${dice.several(0, 5, (i) => `${line(i)}\n`).join("")}`;
  }

  #lineEnd(): string {
    return this.#dice.chance(0.8)
      ? "\n"
      : this.#dice.pick([" \n", " # c: d\n", "\n\n", "\n# c\n", "\n      # c\n  \n"]);
  }
}

/** A few pieces of syntax in any order, which reaches corners that slips in long documents seldom do. */
export const yamlSoup = (dice: Dice): ByteString =>
  dice.several(1, 10, () => dice.pick(dice.chance(0.5) ? STRAYS : ["a", "b: ", "\n", "\n  ", " ", "1"])).join("");

/** A YAML text whose root is usually of the kind asked for. Four in ten have slips in them. */
export function yamlText(dice: Dice, isList: boolean, start = ""): ByteString {
  const author = new Author(dice);
  const roll = dice.fraction();
  let text = start;
  if (roll < 0.9 || start) text += author.block(!start && dice.chance(0.1) ? 2 : 0, dice.between(0, 3), isList);
  else text += roll < 0.97 ? author.flow(0, 2) : author.scalar(0, false);
  if (dice.chance(0.1)) {
    text =
      dice.pick(["---\n", "# c\n", "\xef\xbb\xbf", "%YAML 1.1\n---\n", "%TAG !e! tag:yaml.org,2002:\n--- #\n"]) + text;
  }
  if (dice.chance(0.05)) text += dice.pick(["...\n", "---\nb: [\n", "... @"]);
  if (dice.chance(0.2)) text = text.slice(0, -1);
  if (dice.chance(0.4)) for (let slips = dice.between(1, 3); slips > 0; slips--) text = mutate(dice, text, STRAYS);
  if (dice.chance(0.05)) return text.replaceAll("\n", dice.pick(["\r\n", "\r\n", "\r", "\xc2\x85", "\xe2\x80\xa8"]));
  return dice.chance(0.01) ? `\xff\xfe${text.replace(/./gs, "$&\0")}` : text;
}
