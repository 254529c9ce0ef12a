import { MASK } from "../../credentials/mask.ts";

export type Span = readonly [start: number, end: number];

export interface Piece {
  text: string;
  token: "key" | "literal" | "comment" | "mask" | undefined;
  marked: boolean;
  /** The match of a search that it is part of. */
  match: Span | undefined;
}

const COMMENT = /^\s*#/;
const DASHES = /^\s*(?:- +)*/;
const KEY = /(?:"[^"]*"|'[^']*'|[^\s"'#{[]\S*?):(?= |$)/y;
const LITERAL = /^ *(?:-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|true|false|null|~|\{\}|\[\]|[|>][-+]?\d?) *$/;

/** Colours one line without knowing those around it, which is all that a virtualised view can afford. */
function tokensOf(line: string): { token: Piece["token"]; span: Span }[] {
  if (COMMENT.test(line)) return [{ token: "comment", span: [0, line.length] }];
  const start = DASHES.exec(line)![0].length;
  KEY.lastIndex = start;
  const keyEnd = KEY.test(line) ? KEY.lastIndex : start;
  const key = keyEnd > start ? [{ token: "key", span: [start, keyEnd - 1] } as const] : [];
  return LITERAL.test(line.slice(keyEnd)) ? [...key, { token: "literal", span: [keyEnd, line.length] }] : key;
}

/** `pattern` is global, and matches no empty text. */
export const matchesIn = (line: string, pattern: RegExp): Span[] =>
  Array.from(line.matchAll(pattern), ({ 0: text, index }) => [index, index + text.length]);

const MASKS = new RegExp(MASK, "g");

/** Finds the span that covers an offset, for spans and offsets that both come in order. */
function walker(spans: readonly Span[]): (offset: number) => Span | undefined {
  let at = 0;
  return (offset) => {
    while (at < spans.length && spans[at]![1] <= offset) at++;
    return at < spans.length && spans[at]![0] <= offset ? spans[at] : undefined;
  };
}

/** Cuts the part of a line between `from` and `to` wherever its colour or its marking changes. `marks` are in order. */
export function piecesOf(
  line: string,
  [from, to]: Span,
  marks: readonly Span[],
  language: "yaml" | "text",
  search?: RegExp,
): Piece[] {
  const shown = line.slice(0, to);
  const tokens = language === "yaml" ? tokensOf(shown) : [];
  const [masks, matches] = [matchesIn(shown, MASKS), search ? matchesIn(shown, search) : []];
  const edges = [tokens.map(({ span }) => span), marks, masks, matches].flat(2);
  const cuts = [...new Set([from, ...edges.filter((edge) => edge > from && edge < to), to])].sort((a, b) => a - b);
  const [markAt, maskAt, matchAt] = [walker(marks), walker(masks), walker(matches)];
  return cuts.slice(1).map((end, at) => {
    const start = cuts[at]!;
    const covers = (span: Span) => span[0] <= start && start < span[1];
    return {
      text: line.slice(start, end),
      token: maskAt(start) ? "mask" : tokens.find(({ span }) => covers(span))?.token,
      marked: markAt(start) !== undefined,
      match: matchAt(start),
    };
  });
}
