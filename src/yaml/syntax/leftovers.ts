import { type ByteString, decodeUtf8 } from "../../core/bytes.ts";
import { runeName } from "../../core/runes.ts";

/** Where YAML needs a plain space: in the indentation, after a dash, or after a key. */
const ODD_SPACE = /^[ -]*(?:[^ #-](?:[^#:]|:(?! ))*?:)?(?! )\p{Zs}/u;
const HAS_CONTENT = /^[ \t]*[^ \t#]/;
/** Of a line, only so much can be its key. */
const LONGEST_KEY = 1024;

interface Leftover {
  problem: string;
  line: number;
  column: number;
}

function leftoverOn(text: ByteString, line: number): Leftover | undefined {
  if (text.startsWith("```")) return { problem: "remove this Markdown fence", line, column: 1 };
  const upToSpace = ODD_SPACE.exec(decodeUtf8(text.slice(0, LONGEST_KEY)))?.[0];
  if (upToSpace === undefined) return undefined;
  const code = upToSpace.charCodeAt(upToSpace.length - 1);
  const name = `${code === 0xa0 ? "a no-break" : "an unusual"} space (${runeName(code)})`;
  return { problem: `this line has ${name} in place of a plain one`, line, column: upToSpace.length };
}

/**
 * What a copy from a web page leaves behind. It turns its line into text or into another key, so the parser stumbles
 * there, on the next line, or where the block below it ends.
 */
export function leftoverNear(text: ByteString, faultLine: number): Leftover | undefined {
  const lines = text.split("\n", faultLine);
  for (let line = faultLine - 1, leastIndent = Infinity; line > 0 && leastIndent > 0; line--) {
    const indent = lines[line - 1]!.search(/[^ ]/);
    if (indent >= leastIndent || !HAS_CONTENT.test(lines[line - 1]!)) continue;
    const leftover = leftoverOn(lines[line - 1]!, line);
    if (leftover) return leftover;
    leastIndent = indent;
  }
  return leftoverOn(lines.at(-1)!, faultLine);
}
