type Span = readonly [start: number, end: number];

export interface Piece {
  text: string;
  token: "key" | "literal" | "comment" | undefined;
  marked: boolean;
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

/** Cuts the part of a line between `from` and `to` wherever its colour or its marking changes. */
export function piecesOf(line: string, [from, to]: Span, marks: readonly Span[], language: "yaml" | "text"): Piece[] {
  const tokens = language === "yaml" ? tokensOf(line.slice(0, to)) : [];
  const edges = [...tokens.flatMap(({ span }) => span), ...marks.flat()].filter((edge) => edge > from && edge < to);
  const cuts = [...new Set([from, ...edges, to])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, at) => {
    const start = cuts[at]!;
    const covers = (span: Span) => span[0] <= start && start < span[1];
    return {
      text: line.slice(start, end),
      token: tokens.find(({ span }) => covers(span))?.token,
      marked: marks.some(covers),
    };
  });
}
