import { decodeUtf8 } from "../../src/core/bytes.ts";
import { extraFile } from "../../src/engine/conformance/ansible.ts";
import type { Dice } from "../fuzz/dice.ts";
import { yamlText } from "../fuzz/encodings/yaml-text.ts";
import { mistype } from "../fuzz/typos.ts";
import { COMPOSITION, DELIMITERS, HEADERS, LAZY_VARIABLES, LOOKUPS } from "./composition.ts";
import { expand } from "./grammar.ts";
import { EXPRESSIONS, STATEMENTS } from "./language.ts";
import { PLUGINS, REGEXES, YAML_WRITING } from "./plugins.ts";

const GRAMMAR = {
  ...EXPRESSIONS,
  ...STATEMENTS,
  ...PLUGINS,
  ...REGEXES,
  ...YAML_WRITING,
  ...COMPOSITION,
  ...HEADERS,
  ...LAZY_VARIABLES,
  ...LOOKUPS,
};
const WRONG_TYPES = { str: "any", int: "any", float: "any", list: "any", dict: "any", bool: "any" };

const printing = (rule: string, depth: number) => (dice: Dice) =>
  `${dice.pick(["", "key: "])}{{ ${expand(dice, GRAMMAR, rule, depth, WRONG_TYPES)} }}`;

function statements(dice: Dice): string {
  const text = expand(dice, GRAMMAR, "file", 2, WRONG_TYPES);
  return dice.chance(0.05) ? mistype(dice, text, "{}%#-()'|, \n") : text;
}

/** The tags that Chartroom refuses give way to Ansible's own. */
const yamlDocument = (dice: Dice): string =>
  decodeUtf8(yamlText(dice, dice.chance(0.3)))
    .replace(/!!binary|!custom/g, "!unsafe")
    .replaceAll("\0", "");

function yamlReading(dice: Dice): string {
  const text = yamlDocument(dice);
  if (dice.chance(0.6)) return `{{ [data] }}${extraFile("vars/main.yml", `data:\n${text.replace(/^(?=.)/gm, "  ")}`)}`;
  return `{{ [${JSON.stringify(text.replaceAll("!unsafe", ""))} | ${dice.pick(["from_yaml", "from_yaml_all"])}] }}`;
}

const written = (dice: Dice, rule: string, depth: number) => expand(dice, GRAMMAR, rule, depth, WRONG_TYPES);

/** The rule's text, and those of the `files` that it or an earlier file names. */
const withFiles = (rule: string, files: Record<string, string>) => (dice: Dice) =>
  Object.entries(files).reduce(
    (snippet, [path, content]) =>
      snippet.includes(path.replace(/.*\//, "")) ? snippet + extraFile(path, written(dice, content, 1)) : snippet,
    written(dice, rule, 2),
  );

const TEMPLATES = {
  "templates/child.j2": "child",
  "templates/parent.j2": "parent",
  "templates/sub/piece.j2": "pieceFile",
  "templates/macros.j2": "macroFile",
  "templates/leaf.j2": "leafFile",
  "templates/sub/leaf.j2": "gap",
};

/** Each may read the others, itself too. */
function lazyVariables(dice: Dice): string {
  const leaf = () => {
    const text = written(dice, "lazyText", 1);
    return `${dice.chance(0.05) ? "!unsafe " : ""}${JSON.stringify(text)}`;
  };
  const variables = `va: ${leaf()}\nvb: ${leaf()}\nvm: {p: ${leaf()}, q: [${leaf()}, 1], r: 2}\n`;
  return written(dice, "lazyUse", 1) + extraFile("vars/main.yml", variables);
}

function headed(dice: Dice): string {
  const [header, marks] = [written(dice, "headerLine", 1), dice.pick(DELIMITERS)];
  const body = written(dice, "body", 2) + written(dice, "lineBody", 1) + dice.pick(["", "\n"]);
  const settings = Object.values(marks).map(([name, mark]) => `, ${name}_string:"${mark}"`);
  return `${header}${settings.join("")}\n${body.replace(/\{[{%#]|[%#}]\}/g, (mark) => marks[mark]?.[1] ?? mark)}`;
}

/** Each with its share of a run. */
export const GENERATORS: Record<string, [weight: number, generate: (dice: Dice) => string]> = {
  expressions: [5, printing("any", 3)],
  statements: [5, statements],
  plugins: [5, printing("plugin", 1)],
  regexes: [2, printing("regexCall", 2)],
  composition: [3, withFiles("composed", TEMPLATES)],
  lookups: [3, withFiles("lookingUp", { ...TEMPLATES, "files/data.txt": "dataFile" })],
  "lazy-variables": [3, lazyVariables],
  headers: [1, headed],
  "yaml-writing": [2, printing("dump", 2)],
  "yaml-reading": [2, yamlReading],
};
