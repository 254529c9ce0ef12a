import type { Dice } from "../dice.ts";
import { snippetGenerator } from "../generator.ts";
import { dict, float, integer, key, list, numericText, text, value } from "../operands.ts";

/** What the functions give, what they take (`...` repeats the last kind), and their names. */
const SIGNATURES = `
text: text: trim upper lower title untitle swapcase nospace initials b64enc b32enc regexQuoteMeta
text: text: camelcase snakecase kebabcase
text: phrase: camelcase snakecase kebabcase
text: piece text: trimAll trimall trimPrefix trimSuffix
text: size text: trunc repeat indent nindent
text: size phrase: abbrev wrap
text: size size phrase: substr abbrevboth
text: size piece phrase: wrapWith
text: piece piece text: replace
text: text text size: plural
text: any ...: quote squote cat
text: piece list: join
text: any: toString typeOf kindOf
text: size ...: seq
text: base64: b64dec
text: base32: b32dec
text: path: base dir clean ext osBase osDir osClean osExt
text: urlParts: urlJoin
bool: path: isAbs osIsAbs
bool: piece text: contains hasPrefix hasSuffix
bool: any: empty
bool: any ...: all any
bool: any any: deepEqual
bool: type any: typeIs typeIsLike kindIs
bool: any list: has mustHas
bool: dict key: hasKey
number: number: int int64 float64 toDecimal add1 add1f floor ceil
number: numeral: atoi int float64 toDecimal
number: number number: sub div mod
number: number number ...: add mul max biggest min maxf minf addf subf mulf divf
number: number size: round
number: number size float: round
list: any ...: list tuple
list: list ...: concat
list: list any: append push prepend mustAppend mustPush mustPrepend
list: list: rest initial reverse compact uniq sortAlpha toStrings mustRest mustInitial mustReverse mustCompact mustUniq
list: list any ...: without mustWithout
list: size list: chunk mustChunk
list: size: until
list: size size size: untilStep
list: piece text: splitList
list: key dict ...: pluck
dict: any ...: dict
dict: dict key any: set
dict: dict key: unset
dict: dict key ...: pick omit
dict: dict dict ...: merge mergeOverwrite mustMerge mustMergeOverwrite
dict: url: urlParse
any: url: urlParse
any: piece text: split
any: piece size text: splitn
any: list: first last mustFirst mustLast slice mustSlice
any: list size: slice
any: dict key: get
any: key any dict: dig
any: key key any dict: dig
any: any any: default
any: any ...: coalesce
any: any any bool: ternary
any: any: deepCopy mustDeepCopy`
  .trim()
  .split("\n")
  .map((line) => {
    const [result, parameters, names] = line.split(": ");
    return { result: result!, parameters: parameters!.split(" "), names: names!.split(" ") };
  });

const madeOf = (pieces: string, most: number) => (dice: Dice) =>
  `"${dice.several(0, most, () => dice.pick(pieces.split("|"))).join("")}"`;

const urlTail = madeOf(
  "a|b.c|a|/|/|/|:80|:|@|u:p@|?|q=1|#|%20|%c3%a9|%25|%2|%|é| |*|+|!|<|[|]|[::1]|[1.2.3.4]|[fe80::1%25e]|\\n",
  6,
);

const LITERALS: Readonly<Record<string, (dice: Dice) => string>> = {
  any: value,
  text,
  list,
  dict,
  key,
  float,
  numeral: numericText,
  phrase: (dice) => text(dice, 16),
  piece: (dice) => text(dice, 1),
  size: (dice) => String(dice.between(-2, 12)),
  bool: (dice) => dice.pick(["true", "false"]),
  number: (dice) => dice.pick([integer, integer, float, float, numericText])(dice),
  type: (dice) => `"${dice.pick(["string", "int", "int64", "float64", "map", "slice", "invalid", "[]interface {}"])}"`,
  path: madeOf("a|b.c|/|/|/|.|..|é", 8),
  base64: madeOf("QUJD|QUJD|QQ==|QUI=|Q|/+|=|\\n|\\r\\n| |-", 4),
  base32: madeOf("IFBEGRCF|IE======|IFBA====|IFBEG===|IFBEGRA=|I|IF|=|===|\\n|a|\\xff", 4),
  url: (dice) =>
    `"${dice.pick(["http://", "HTTPS://", "db+x://", "//", "mailto:", "file:/", ""])}${urlTail(dice).slice(1)}`,
  urlParts: (dice) => {
    const part = () => dice.pick(["scheme", "host", "path", "query", "opaque", "fragment", "userinfo"]);
    return `(dict ${dice.several(0, 5, () => `"${part()}" ${urlTail(dice)}`).join(" ")})`;
  },
};

function argument(dice: Dice, kind: string, depth: number): string {
  // A large number where a size belongs would exhaust Helm's memory.
  if (dice.chance(0.04)) return kind === "size" ? dice.pick(["1.0", "1.5", '"1"', "(int64 1)", "nil"]) : value(dice);
  const makers = SIGNATURES.filter(({ result }) => result === kind || kind === "any");
  return depth > 0 && makers.length > 0 && dice.chance(0.25)
    ? `(${call(dice, makers, depth - 1)})`
    : LITERALS[kind]!(dice);
}

function call(dice: Dice, signatures: typeof SIGNATURES, depth: number): string {
  const { parameters, names } = dice.pick(signatures);
  const kinds =
    parameters.at(-1) === "..."
      ? [...parameters.slice(0, -2), ...dice.several(0, 3, () => parameters.at(-2)!)]
      : parameters;
  return [dice.pick(names), ...kinds.map((kind) => argument(dice, kind, depth))].join(" ");
}

export default snippetGenerator(4, (dice) => `{{ ${call(dice, SIGNATURES, 2)} | printf "%T %#[1]v" }}`);
