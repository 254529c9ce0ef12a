import { checkStringSize, spend, spendOnBytes, visit } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import type { DataMap } from "../../../core/data.ts";
import { ENCODERS } from "../../gotemplate/analysis/functions.ts";
import { type Application, type Guard, optionsOf, type Term } from "../../gotemplate/analysis/terms.ts";
import { type Draft, HOLE, LineReader, type Position, START } from "./lines.ts";
import { type Phrases, piecesOf, PRINT_THROUGH } from "./phrases.ts";

const STRUCTURE = /\n|: |^ *- /;
const MOST_DRAFTS_AT_ONCE = 4;

interface Pen {
  position: Position;
  /** `trim` drops the white space that comes next. */
  isTrimming: boolean;
}

interface Surroundings {
  /** What `indent` puts after each line break. */
  margin: ByteString;
  guards: readonly Guard[];
  depth: number;
}

/** The texts that `fromYaml` made a dict of. Encoding it again gives much the same text. */
function decodedTexts(term: Term, seen = new Set<Term>()): Term[] {
  return optionsOf(term).flatMap(({ atom }) => {
    if (atom.type !== "table" || seen.has(atom)) return [];
    visit(seen.add(atom).size >> 4);
    return atom.bases.flatMap((base) =>
      base.type === "application" && base.name === "fromYaml" ? base.args[0]! : decodedTexts(base, seen),
    );
  });
}

/** Follows all that a template file may print, one branch after the other, and finds its documents. */
export class Drafter {
  readonly #phrases: Phrases;
  readonly #structured = new Map<Term, boolean>();
  readonly #reader: LineReader;

  constructor(phrases: Phrases, defaults: DataMap) {
    this.#phrases = phrases;
    this.#reader = new LineReader(phrases, defaults);
  }

  draftsOf(output: Term): Draft[] {
    const end = this.#print(output, { position: START, isTrimming: false }, { margin: "", guards: [], depth: 0 });
    this.#reader.endLine(end.position);
    return this.#reader.drafts.splice(0);
  }

  #print(term: Term, pen: Pen, outer: Surroundings): Pen {
    visit(outer.depth);
    if (term.type === "constant") return this.#text(String(term.value ?? ""), pen, outer);
    if (!this.#isStructured(term, outer.depth)) return this.#append(HOLE, pen, outer, term);
    const around = { ...outer, depth: outer.depth + 1 };
    if (term.type === "application") return this.#applied(term, pen, around);
    const ends = optionsOf(term).map(({ atom, guards }) =>
      this.#print(atom, pen, {
        ...around,
        guards: around.guards.concat(guards),
      }),
    );
    return this.#join(pen, ends);
  }

  #applied(term: Application, pen: Pen, around: Surroundings): Pen {
    const { name, args } = term;
    const last = args.at(-1)!;
    const printEach = (terms: readonly Term[]) => terms.map((each) => this.#print(each, pen, around));
    const pieces = piecesOf(term);
    if (pieces) return pieces.reduce((before, piece) => this.#print(piece, before, around), pen);
    if (name === "trim") return this.#print(last, { ...pen, isTrimming: true }, around);
    if (ENCODERS.test(name))
      return this.#join(pen, [...printEach(decodedTexts(last)), this.#append(HOLE, pen, around, term)]);
    if (name !== "indent" && name !== "nindent")
      return this.#join(pen, printEach([...this.#phrases.expansionsOf(term), last]));
    const width = args[0]!.type === "constant" ? args[0]!.value : undefined;
    if (typeof width !== "number" || width < 0) return pen;
    checkStringSize(width);
    const padding = " ".repeat(width);
    const padded = this.#text(name === "nindent" ? `\n${padding}` : padding, pen, around);
    return this.#print(last, padded, {
      ...around,
      margin: around.margin + padding,
    });
  }

  /** What follows goes on from the first branch that printed anything. The others end their lines here. */
  #join(start: Pen, ends: readonly Pen[]): Pen {
    const moved = ends.filter(({ position }) => position !== start.position);
    const leader = moved.find(({ position }) => position.line.text.trim() || position.level !== start.position.level);
    const chosen = leader ?? moved[0] ?? start;
    const { level, line } = chosen.position;
    const drafts = new Set(chosen.position.drafts);
    for (const end of moved.filter((each) => each !== chosen))
      for (const draft of this.#reader.endLine(end.position).drafts) drafts.add(draft);
    if (drafts.size === chosen.position.drafts.length || chosen.position.drafts.length === 0) return chosen;
    return {
      ...chosen,
      position: {
        level,
        line,
        drafts: [...drafts].slice(0, MOST_DRAFTS_AT_ONCE),
      },
    };
  }

  #text(text: ByteString, start: Pen, around: Surroundings): Pen {
    const kept = start.isTrimming ? text.trimStart() : text;
    if (kept === "") return start;
    return kept.split("\n").reduce((pen, line, i) => {
      if (i === 0) return line === "" ? pen : this.#append(line, pen, around);
      return this.#append(around.margin + line, { ...pen, position: this.#reader.endLine(pen.position) }, around);
    }, start);
  }

  #append(text: ByteString, { position }: Pen, { guards }: Surroundings, hole?: Term): Pen {
    const before = position.line;
    spend(10 + before.holes.length);
    spendOnBytes(before.text.length + text.length);
    const line = {
      text: before.text + text,
      holes: hole ? [...before.holes, hole] : before.holes,
      guards: /\S/.test(before.text) ? before.guards : guards,
    };
    return {
      position: { drafts: position.drafts, level: position.level, line },
      isTrimming: false,
    };
  }

  /** Whether it may print keys or lines of its own, rather than fill one hole. */
  #isStructured(term: Term, depth: number): boolean {
    if (term.type === "constant") return typeof term.value === "string" && STRUCTURE.test(term.value);
    let known = this.#structured.get(term);
    if (known !== undefined) return known;
    visit(depth);
    this.#structured.set(term, false);
    const any = (terms: readonly Term[]) => terms.some((each) => this.#isStructured(each, depth + 1));
    if (term.type === "either") known = any(term.options.map(({ atom }) => atom));
    else if (term.type !== "application" || term.args.length === 0) known = false;
    else if (piecesOf(term)) known = any(piecesOf(term)!);
    else if (ENCODERS.test(term.name)) known = decodedTexts(term.args.at(-1)!).length > 0;
    else if (!PRINT_THROUGH.has(term.name)) known = false;
    else known = term.name.endsWith("indent") || any([term.args.at(-1)!, ...this.#phrases.expansionsOf(term)]);
    this.#structured.set(term, known);
    return known;
  }
}
