import { checkStringSize } from "../core/budget.ts";
import { type ByteString, decodeUtf8, encodeUtf8 } from "../core/bytes.ts";
import { shortestFloat } from "./numbers.ts";
import { MAX_INT64, type Scalar } from "./resolve.ts";
import { isScalar, isTreeMap, type Tree } from "./tree.ts";

const NAMED_ESCAPES = '\x07\b\f\n\r\t\v"\\';

function escape(character: string): string {
  const named = NAMED_ESCAPES.indexOf(character);
  if (named !== -1) return `\\${'abfnrtv"\\'[named]}`;
  const rune = character.codePointAt(0)!;
  const [letter, digits] = rune < 0x80 ? ["x", 2] : rune < 0x10000 ? ["u", 4] : ["U", 8];
  return `\\${letter}${rune.toString(16).padStart(digits, "0")}`;
}

const quote = (text: ByteString): ByteString =>
  `"${encodeUtf8(decodeUtf8(text).replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, escape))}"`;

/** Go orders keys of different types by their types' addresses. */
const KEY_TYPES = ["object", "string", "bigint", "number", "boolean"];

const compareKeys = (a: Scalar, b: Scalar): number =>
  KEY_TYPES.indexOf(typeof a) - KEY_TYPES.indexOf(typeof b) || (a! < b! ? -1 : 1);

/** As Go's `%#v` shows it in the messages about keys. */
export function goSyntax(tree: Tree): ByteString {
  if (typeof tree === "string") return quote(tree);
  if (typeof tree === "number") return shortestFloat(tree, 64);
  if (typeof tree === "bigint" && tree > MAX_INT64) return `0x${tree.toString(16)}`;
  if (isScalar(tree)) return tree === null ? "<nil>" : String(tree);
  let size = 0;
  const inner = (item: Tree) => {
    const text = item === null ? "interface {}(nil)" : goSyntax(item);
    checkStringSize((size += text.length));
    return text;
  };
  if (!isTreeMap(tree)) return `[]interface {}{${tree.map(inner).join(", ")}}`;
  const entries = [...tree.keys()].sort(compareKeys).map((key) => `${inner(key)}:${inner(tree.get(key)!)}`);
  return `map[interface {}]interface {}{${entries.join(", ")}}`;
}
