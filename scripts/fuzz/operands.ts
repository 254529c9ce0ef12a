import type { Dice } from "./dice.ts";

// Template expressions for the values that functions are tried on.

const WORDS = ["a", "b", "web", "Foo", "fooBar", "HTTP", "Server", "X", "v2", "20", "x9y", "nginx"];
const MARKS = [
  " ",
  " ",
  "  ",
  "_",
  "-",
  ".",
  ",",
  "/",
  ":",
  "\\n",
  "\\t",
  "\\r",
  '\\"',
  "'",
  "\\\\",
  "`",
  "<",
  "&",
  "=",
  "$",
  "%",
  "+",
];
const CONTROLS = ["\\x00", "\\a", "\\v", "\\x1b", "\\x7f"];
const WIDE = [
  "é",
  "É",
  "ß",
  "ǆ",
  "ǅ",
  "İ",
  "ı",
  "ſ",
  "Σ",
  "ς",
  "ᾳ",
  "ა",
  "日本",
  "٣",
  "½",
  "«",
  "😀",
  "\\U0001fae9",
  "\\ua7cb",
  "ɤ",
];
const ODD = [
  "\\u00a0",
  "\\u0085",
  "\\u2003",
  "\\u00ad",
  "\\u0301",
  "\\ufeff",
  "\\ufffd",
  "\\U000e0001",
  "\\xff",
  "\\xc3",
  "\\xe2\\x82",
];

export function text(dice: Dice, longest = 6): string {
  const pools = dice.chance(0.6) ? [WORDS, WORDS, MARKS] : [WORDS, WORDS, MARKS, MARKS, CONTROLS, WIDE, WIDE, ODD];
  return `"${dice.several(0, longest, () => dice.pick(dice.pick(pools))).join("")}"`;
}

const NUMERALS =
  "0 0 1 1 2 5 7 9 10 00 . . .0 e e+ e-3 E2 _ - + 0x 0X 0b 0o f p p-2 inf Infinity NaN 9223372036854775807".split(" ");

export const numericText = (dice: Dice): string => `"${dice.several(1, 4, () => dice.pick(NUMERALS)).join("")}"`;

const EDGE_INTEGERS =
  "65 39 255 233 8364 55296 128512 1114112 1000000 2147483648 9007199254740993 9223372036854775807 -9223372036854775808";

export const integer = (dice: Dice): string =>
  dice.chance(0.8) ? String(dice.between(-3, 12)) : dice.pick(EDGE_INTEGERS.split(" "));

const EDGE_FLOATS =
  "0.0 -0.0 0.5 1.5 2.5 -2.5 0.125 1.005 999999.5 1e6 1e21 1e-4 1e-5 9.5 1e19 1.7976931348623157e308 5e-324";

export function float(dice: Dice): string {
  if (dice.chance(0.04)) return `(float64 "${dice.pick(["NaN", "Inf", "-Inf"])}")`;
  if (dice.chance(0.4)) return dice.pick(EDGE_FLOATS.split(" "));
  const scale = dice.chance(0.9) ? dice.between(-6, 9) : dice.between(-320, 300);
  return `${((dice.fraction() - 0.3) * 10).toFixed(dice.pick([1, 2, 3, 16]))}e${scale}`;
}

export const key = (dice: Dice): string => `"${dice.pick(["a", "a", "b", "b", "c", "_0", "", "é", "__proto__"])}"`;

function scalar(dice: Dice): string {
  return dice.pick([
    () => text(dice, 3),
    () => key(dice),
    () => numericText(dice),
    () => integer(dice),
    () => float(dice),
    () => `(int64 ${integer(dice)})`,
    () => dice.pick(["true", "false", "nil", '""', "0", ".Values.count", ".Values.missing"]),
  ])();
}

const TYPED_LISTS = [
  ".Values.list",
  "(until 3)",
  "(until 0)",
  '(splitList "," "b,a,,b")',
  "(concat)",
  '(regexFindAll "x" "" -1)',
  "(chunk 2 (until 3))",
  '(.Files.GetBytes "missing")',
];

export const list = (dice: Dice, depth = 2): string =>
  dice.chance(0.25) ? dice.pick(TYPED_LISTS) : `(list ${dice.several(0, 4, () => value(dice, depth - 1)).join(" ")})`;

export function dict(dice: Dice, depth = 2): string {
  if (dice.chance(0.15)) return dice.pick(["(deepCopy .Values.map)", "(deepCopy .Values)"]);
  return `(dict ${dice.several(0, 3, () => `${key(dice)} ${value(dice, depth - 1)}`).join(" ")})`;
}

export function value(dice: Dice, depth = 2): string {
  if (depth <= 0 || dice.chance(0.55)) return scalar(dice);
  if (dice.chance(0.12))
    return dice.pick(['(split "," "a,b")', '(toDate "2006" "2020").Month', '(index (b64dec "QQ==") 0)']);
  return dice.chance(0.5) ? list(dice, depth) : dict(dice, depth);
}
