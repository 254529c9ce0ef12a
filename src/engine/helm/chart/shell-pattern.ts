import { ANY_CHARACTER, appendText, type Pattern, type Piece } from "./pattern.ts";

const TOKEN = /\*+|\?|\[(\^?)((?:(?:\\.|[^\\\]-])(?:-(?:\\.|[^\\\]-]))?)+)\]|\\(.)|([^*?[\\]+)/suy;
const RANGE = /\\?(.)(?:-\\?(.))?/gsu;

function characterClass(body: string, negated: boolean): Piece {
  const ranges = Array.from(body.matchAll(RANGE), (range) => ({
    low: range[1]!.codePointAt(0)!,
    high: (range[2] ?? range[1]!).codePointAt(0)!,
  }));
  return { type: "character", accepts: (at) => ranges.some(({ low, high }) => low <= at && at <= high) !== negated };
}

/** The syntax of Go's `filepath.Match`. Of a malformed pattern, `pieces` holds what precedes the fault. */
export function parseShellPattern(text: string): { pieces: Pattern; malformed: boolean } {
  const pieces: Piece[] = [];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < text.length;) {
    const token = TOKEN.exec(text);
    if (!token) return { pieces, malformed: true };
    const literal = token[3] ?? token[4];
    if (literal !== undefined) appendText(pieces, literal);
    else if (token[2] !== undefined) pieces.push(characterClass(token[2], token[1] === "^"));
    else pieces.push(token[0] === "?" ? ANY_CHARACTER : { type: "star", crossesFolders: false });
  }
  return { pieces, malformed: false };
}
