import { LIMITS, spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { both, type Cause, type Site } from "./cause.ts";
import type { Origin } from "./origin.ts";

export interface Line {
  /** What wrote its first visible character. Undefined for text from a value, until an action prints it. */
  readonly site?: Site;
  /** Where that character is in the site's template, if not at the site itself. */
  readonly offset?: number;
  readonly cause?: Cause;
  /** The lines of the text that it holds in base64. */
  readonly decoded?: TextTrace;
  /** The origin of the value that it holds as JSON. */
  readonly payload?: Origin;
}

export interface TextTrace {
  readonly lines: readonly Line[];
  /** The conditions that could have added or removed whole lines. */
  readonly gaps: Cause;
}

export const isBlank = (text: ByteString): boolean => !/[^ \t\r\n]/.test(text);

export function splitLines(text: ByteString): ByteString[] {
  const lines = text.split("\n", LIMITS.listItems);
  spend(lines.length * 40);
  return lines;
}

const withCause = (line: Line, cause: Cause): Line => (cause ? { ...line, cause: both(line.cause, cause) } : line);

/** The lines of a string, which all have `origin`'s cause. */
export function linesOf(pieces: readonly ByteString[], origin: Origin): readonly Line[] {
  const cause = both(origin?.nodes, both(origin?.cause, origin?.shape));
  const { text } = origin ?? {};
  if (text?.lines.length !== pieces.length) {
    const line = { cause };
    return pieces.map(() => line);
  }
  // In a text of one line, what was left out would have changed that line.
  const isOneLine = pieces.filter((piece) => !isBlank(piece)).length <= 1;
  const common = isOneLine ? both(cause, text.gaps) : cause;
  return common ? text.lines.map((line) => withCause(line, common)) : text.lines;
}

/** The trace of a template's output so far. */
export class TextWriter {
  readonly #lines: Line[] = [{}];
  readonly #gaps: Cause[] = [];
  isLineBlank = true;

  get trace(): TextTrace {
    return { lines: this.#lines, gaps: this.#gaps };
  }

  append(pieces: readonly ByteString[], lineFor: (index: number) => Line): void {
    const startsLine = pieces.length > 1 && isBlank(pieces[0]!);
    if (!startsLine) this.#continueLine(lineFor(0), isBlank(pieces[0]!));
    if (pieces.length === 1) return;
    for (let i = 1; i < pieces.length; i++) this.#lines.push(lineFor(i));
    this.isLineBlank = isBlank(pieces.at(-1)!);
    // The white space that ends a text belongs to whatever follows it.
    if (this.isLineBlank) this.#lines.push({ site: this.#lines.pop()!.site });
  }

  addToLine(cause: Cause): void {
    this.#lines.push(withCause(this.#lines.pop()!, cause));
  }

  addGap(cause: Cause): void {
    if (cause) this.#gaps.push(cause);
  }

  #continueLine(piece: Line, isPieceBlank: boolean): void {
    if (isPieceBlank) return this.addToLine(piece.cause);
    const line = this.#lines.pop()!;
    const cause = both(line.cause, piece.cause);
    const decoded = piece.decoded ?? line.decoded;
    this.#lines.push(
      this.isLineBlank
        ? { ...piece, cause }
        : { site: line.site, offset: line.offset, cause: both(cause, piece.site), decoded },
    );
    this.isLineBlank = false;
  }
}

export interface TracedPiece {
  text: ByteString;
  line: Line;
}

/**
 * Finds the lines of `ingredients` again in what a function made of them: by position if only one went in and as many
 * lines came out, else by content. A line that is not found has all that was not found elsewhere as its cause.
 */
export function realigned(pieces: readonly ByteString[], ingredients: readonly TracedPiece[][], rest: Cause): Line[] {
  const visible = ingredients.flat().filter(({ text }) => !isBlank(text));
  const invisible = ingredients.flatMap((each) => (each.every(({ text }) => isBlank(text)) ? each[0]!.line.cause : []));
  const shown = pieces.filter((piece) => !isBlank(piece)).length;
  if (ingredients.length === 1 && shown === visible.length && shown > 0) {
    let next = 0;
    return pieces.map((piece) => (isBlank(piece) ? {} : withCause(visible[next++]!.line, rest)));
  }
  const unused = new Map<ByteString, Line[]>();
  for (const { text, line } of visible.toReversed()) {
    const twins = unused.get(text.trim());
    if (twins) twins.push(line);
    else unused.set(text.trim(), [line]);
  }
  const found = pieces.map((piece) => (shown > 1 ? unused.get(piece.trim())?.pop() : undefined));
  const leftOver = [...unused.values()].flat().reverse();
  const cause = [leftOver.map((line) => both(line.cause, line.site)), invisible, rest];
  const decoded = shown === 1 ? leftOver.find((line) => line.decoded)?.decoded : undefined;
  return pieces.map((piece, i) => found[i] ?? (isBlank(piece) && shown > 0 ? {} : { cause, decoded }));
}
