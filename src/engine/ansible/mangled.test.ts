import { expect, test } from "vitest";
import { Dice } from "../../../scripts/fuzz/dice.ts";
import { GENERATORS } from "../../../scripts/ansible/generators.ts";
import { withBudget } from "../../core/budget.ts";
import { YamlError } from "../../yaml/error.ts";
import { yamlText } from "../../../scripts/fuzz/encodings/yaml-text.ts";
import { decodeUtf8 } from "../../core/bytes.ts";
import { filesOf, MAIN, roleOf } from "../conformance/ansible.ts";
import { Renderer } from "../index.ts";
import { readYamlDocuments } from "./pyyaml/read.ts";

const MARKS = [
  ...Array.from("{}%#-+()[]'\"\\|,.:&*!?<>= \t\r\n\0\x85\ufeff\ud800😀"),
  "{{",
  "%}",
  "<<: ",
  "---\n",
  "...\n",
  "? ",
  "!!",
];

/** Cuts, repeats and inserts, a few times over. */
function mangled(dice, text) {
  for (let times = dice.between(1, 4); times > 0; times--) {
    const start = dice.between(0, text.length);
    const end = start + dice.pick([0, 1, 1, 5, 40, Infinity]);
    const middle = dice.pick(["", text.slice(start, end).repeat(2), dice.pick(MARKS), dice.pick(MARKS).repeat(600)]);
    text = text.slice(0, start) + middle + text.slice(end);
  }
  return text;
}

test("a mangled template renders, or gives a diagnostic with its place", async () => {
  const dice = new Dice(1);
  const role = new Renderer(roleOf(""));
  const generators = Object.values(GENERATORS).map(([, generate]) => generate);
  for (let round = 0; round < 2000; round++) {
    const text = mangled(dice, filesOf(dice.pick(generators)(dice))[MAIN]);
    role.update(new Map([[MAIN, Buffer.from(text)]]));
    const { manifest, diagnostics } = await role.render({ showOnly: [MAIN] });
    if (manifest === undefined) expect(diagnostics[0].location?.file, text).toBeDefined();
  }
}, 60_000);

test("mangled YAML is read, or is an error with its line", () => {
  const dice = new Dice(2);
  for (let round = 0; round < 3000; round++) {
    const text = mangled(dice, decodeUtf8(yamlText(dice, false)));
    try {
      withBudget(() => readYamlDocuments(text));
    } catch (error) {
      if (error instanceof YamlError) expect(error.line, text).toBeGreaterThan(0);
      else expect(error.message, text).toMatch(/exceeds the limit/);
    }
  }
}, 60_000);
