// .helmignore, and .Files with its globs.
import { chartGenerator, lines, some } from "../charts/generator.ts";
import type { Dice } from "../dice.ts";

const PATHS =
  `a ab aba abc a.txt b.txt b.yaml é.txt .hid d/a d/a.txt d/B.txt d/.h d/d/ab d/e/c.txt d/e/f/a.yaml e/d x-y a,b
  [a] templates/.h.yaml templates/d/.h.yaml charts/_off/a charts/.off charts/a.tgz.prov`.split(/\s+/);
const WORDS = ["a", "a", "b", "ab", "d", "d/", "e", "/", ".txt", ".yaml", ".", "é", "-"];
const WILD = ["*", "*", "*", "?", "[ab]", "[a-c]", "[^a]", "[!a]", "[!a-c]", "[./]", "\\a", "\\["];
const EVERYDAY = ["*.txt", "*.yaml", "d/*", "d/**", "e/*", "d/*.txt", "d/**.yaml", "**.txt", "a.txt", "d/a"];
const MALFORMED = ["[", "[]", "[a-]", "[c-a]", "[a-cx]", "[-a]", "]", "\\", "[!]", "[a\\]]"];

const piece = (dice: Dice): string => dice.pick(dice.chance(0.02) ? MALFORMED : dice.chance(0.5) ? WORDS : WILD);

/** Left out are rules that start with several slashes, whose meaning in Helm 3 drifts as it walks the folder. */
function rule(dice: Dice): string {
  const pattern = dice.several(1, 3, () => piece(dice)).join("");
  if (dice.chance(0.05)) return dice.pick(["", "# a", "!*", "!*[^a]", "!*/", "/", "!", "templates/", "**"]);
  const bounded = pattern.replace(/\*+/g, "*").replace(/^\*$/, "*b");
  const line = dice.pick(["", "", "", "/", " "]) + bounded + dice.pick(["", "", "", "/", " ", "\r"]);
  return line.replace(/^( ?)\/+/, "$1/");
}

/**
 * Left out are the patterns that Helm's matcher gets wrong: three stars in a row, wildcards in braces beyond the
 * `EVERYDAY` ones, `**` in a pattern with braces, and a wildcard for one character on a name outside ASCII.
 */
function sequence(dice: Dice): string {
  const choice = () => `{${dice.several(1, 3, () => dice.pick(WORDS)).join(",")}}`;
  const part = () => (dice.chance(0.15) ? "**" : dice.chance(0.15) ? choice() : piece(dice));
  return dice
    .several(1, 4, part)
    .join("")
    .replace(/\*{3,}/g, "**");
}

function glob(dice: Dice): string {
  if (dice.chance(0.1)) return `{${dice.several(2, 3, () => dice.pick(EVERYDAY)).join(",")}}`;
  const pattern = sequence(dice);
  return pattern.includes("{") ? pattern.replaceAll("**", "*") : pattern;
}

const names = (files: string): string => `{{ range $path, $_ := ${files} }} {{ $path }}{{ end }}`;

export default chartGenerator(0.1, (dice) => {
  const globs = dice.several(20, 20, () => `# ${names(`(.Files.Glob "[!é]**").Glob \`${glob(dice)}\``)}`);
  const path = JSON.stringify(dice.pick(PATHS));
  const contents = () => dice.pick(["a: 1\n", "a: 1\n\nb: 2 \n", "\n", "\ufeffé: 1\r\n"]);
  return {
    files: {
      ...Object.fromEntries(some(dice, 0.8, PATHS).map((each) => [each, contents()])),
      ".helmignore": lines(dice.several(0, 4, () => rule(dice))),
      "templates/out.yaml": lines([
        `# ${names(".Files")}`,
        ...globs,
        `# {{ list (.Files.Get ${path}) (.Files.Lines ${path}) (.Files.GetBytes ${path}) | toJson }}`,
        `# {{ with .Files.Glob "*" }}{{ list .AsConfig .AsSecrets | toJson }}{{ end }}`,
      ]),
    },
  };
});
