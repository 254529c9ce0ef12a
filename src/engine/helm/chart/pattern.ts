import { spend } from "../../../core/budget.ts";

/** A wildcard pattern is a sequence of these. Text is Unicode. */
export type Piece =
  | { type: "text"; text: string }
  | { type: "character"; accepts(codePoint: number): boolean }
  | { type: "star"; crossesFolders: boolean }
  | { type: "choice"; options: readonly Pattern[] };

export type Pattern = readonly Piece[];

const SLASH = 0x2f;

export const ANY_CHARACTER: Piece = { type: "character", accepts: (codePoint) => codePoint !== SLASH };

export function appendText(pieces: Piece[], text: string): void {
  const last = pieces.at(-1);
  if (last?.type === "text") last.text += text;
  else pieces.push({ type: "text", text });
}

/** Where `piece` can end, given where it can start. Both are in ascending order. */
function endsOfPiece(piece: Piece, path: string, starts: readonly number[]): number[] {
  const ends: number[] = [];
  spend(starts.length);
  if (piece.type === "choice") {
    return [...new Set(piece.options.flatMap((option) => endsOf(option, path, starts)))].sort((a, b) => a - b);
  }
  for (const start of starts) {
    if (piece.type === "text") {
      if (path.startsWith(piece.text, start)) ends.push(start + piece.text.length);
    } else if (piece.type === "character") {
      const codePoint = path.codePointAt(start);
      if (codePoint !== undefined && piece.accepts(codePoint)) ends.push(start + (codePoint > 0xffff ? 2 : 1));
    } else if (start > (ends.at(-1) ?? -1)) {
      const slash = piece.crossesFolders ? -1 : path.indexOf("/", start);
      for (let end = start; end <= (slash < 0 ? path.length : slash); end++) {
        if ((path.charCodeAt(end) & 0xfc00) !== 0xdc00) ends.push(end);
      }
    }
  }
  return ends;
}

function endsOf(pattern: Pattern, path: string, starts: readonly number[]): readonly number[] {
  for (let i = 0; i < pattern.length && starts.length > 0; i++) starts = endsOfPiece(pattern[i]!, path, starts);
  return starts;
}

/** Follows every way to match at once, so no pattern can make it backtrack. */
export function matches(pattern: Pattern, path: string): boolean {
  const first = pattern[0];
  const last = pattern[pattern.length - 1];
  if (first?.type === "text" && !path.startsWith(first.text)) return false;
  if (last?.type === "text" && !path.endsWith(last.text)) return false;
  return endsOf(pattern, path, [0]).at(-1) === path.length;
}
