// The syntax of every kind of --set flag, well formed and not, over values that its paths run into.
import { chartGenerator } from "../charts/generator.ts";
import type { Dice } from "../dice.ts";

const KINDS = ["set", "set", "set", "set-string", "set-json", "set-json", "set-file", "set-literal"];
const KEYS = [
  "a",
  "b",
  "c",
  "d",
  "e",
  "f",
  "g",
  "h",
  "i",
  "j",
  "map",
  "list",
  "é",
  "a\\.b",
  "x y",
  "__proto__",
  "k\\=",
  "0",
];
const INDEXES = ["[0]", "[0]", "[1]", "[2]", "[3]", "[+1]", "[02]"];
const WORDS = ["true", "FALSE", "Null", "~", "", "text", "a\\,b", "a=b", " 1", "日本", "[1]", "}", "\\{a}"];
const NUMBERS = ["0", "-0", "007", "-07", "+5", "1.5", "1e3", "1_0", "9223372036854775807", "9223372036854775808"];
const JSON_VALUES = ["1", " 2.50 ", "null", "", '"a,b"', '"\\u00e9"', "[1, {}]", '{"a": {"b": null}}', "[]", "true"];
const JSON_OBJECTS = ['{"map": {"b": 1}}', ' {"list": null} ', "{}", '{"a": 1},b=2', '{"a": 1e999}'];
const NOISE = [".", ",", "=", "[", "]", "{", "}", "\\", " ", "\u00a0", "[-1]", "[x]", "[65537]", ".a".repeat(30)];

const files = {
  "base.yaml": 'map: {a: {b: 1}, list: [1]}\nlist: [{a: 1}, [x, {b: 2}], null]\n"": {a: 1}\n',
  "a.txt": "true\n",
  "templates/out.yaml": 'values: {{ printf "%#v" .Values | quote }}\ntypes: {{ toYamlPretty .Values | quote }}\n',
};

function path(dice: Dice): string {
  const indexes = () => (dice.chance(0.3) ? dice.several(1, 2, () => dice.pick(INDEXES)).join("") : "");
  return dice.several(1, 3, () => dice.pick(KEYS) + indexes()).join(".");
}

function value(dice: Dice, kind: string): string {
  if (kind === "set-json") return dice.pick(JSON_VALUES);
  const scalar = () => (kind === "set-file" ? "a.txt" : dice.pick([...WORDS, ...NUMBERS]));
  return dice.chance(0.2) ? `{${dice.several(0, 3, scalar).join()}}` : scalar();
}

function flag(dice: Dice): string {
  const kind = dice.pick(KINDS);
  if (kind === "set-json" && dice.chance(0.15)) return `--${kind}=${dice.pick(JSON_OBJECTS)}`;
  const text = dice.several(1, 2, () => `${path(dice)}=${value(dice, kind)}`).join();
  const cut = dice.between(0, text.length);
  if (dice.chance(0.1)) return `--${kind}=${text.slice(0, cut)}`;
  if (dice.chance(0.1)) return `--${kind}=${text.slice(0, cut)}${dice.pick(NOISE)}${text.slice(cut)}`;
  return `--${kind}=${text}`;
}

export default chartGenerator(0.1, (dice) => ({
  args: ["-fbase.yaml", ...dice.several(1, 3, () => flag(dice))],
  files,
}));
