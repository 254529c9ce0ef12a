import { LIMITS, spend } from "../../../core/budget.ts";
import { ANY_CHARACTER, appendText, matches, type Pattern, type Piece } from "../chart/pattern.ts";

const TOKEN = /\*\*?|\[(?:!|(?!!))(?:(.)-(.)|(?!.-)((?:\\.|[^\\\]])+))\]|\\(.?)|[^[]/suy;

function characterClass(token: RegExpExecArray): Piece | undefined {
  const negated = token[0][1] === "!";
  if (token[3] !== undefined) {
    const members = token[3].replace(/\\(.)/gsu, "$1");
    return { type: "character", accepts: (at) => members.includes(String.fromCodePoint(at)) !== negated };
  }
  const low = token[1]!.codePointAt(0)!;
  const high = token[2]!.codePointAt(0)!;
  return high < low ? undefined : { type: "character", accepts: (at) => (low <= at && at <= high) !== negated };
}

/** The syntax of `.Files.Glob`: `*`, `**`, `?`, `{a,b}`, and a class of either one range or a list of characters. */
function parseGlob(text: string): Pattern | undefined {
  spend(text.length * 16);
  const pattern: Piece[] = [];
  const open: { outer: Piece[]; options: Piece[][] }[] = [];
  let pieces = pattern;
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < text.length;) {
    const token = TOKEN.exec(text);
    if (!token || open.length > LIMITS.nesting) return undefined;
    const first = token[0][0];
    if (first === "*") pieces.push({ type: "star", crossesFolders: token[0] === "**" });
    else if (first === "?") pieces.push(ANY_CHARACTER);
    else if (first === "[") {
      const piece = characterClass(token);
      if (!piece) return undefined;
      pieces.push(piece);
    } else if (first === "{") {
      const options: Piece[][] = [[]];
      pieces.push({ type: "choice", options });
      open.push({ outer: pieces, options });
      pieces = options[0]!;
    } else if (first === "," && open.length > 0) open.at(-1)!.options.push((pieces = []));
    else if (first === "}" && open.length > 0) pieces = open.pop()!.outer;
    else appendText(pieces, token[4] ?? token[0]);
  }
  return pattern;
}

/** As in Helm, a malformed glob matches everything, and the texts around a lone `**` may overlap. */
export function compileGlob(text: string): (path: string) => boolean {
  const pattern = parseGlob(text);
  if (!pattern) return () => true;
  const [start, middle, end] = pattern;
  if (pattern.length === 3 && start?.type === "text" && end?.type === "text") {
    if (middle?.type === "star" && middle.crossesFolders) {
      return (path) => path.startsWith(start.text) && path.endsWith(end.text);
    }
  }
  return (path) => matches(pattern, path);
}
