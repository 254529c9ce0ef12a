import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Dice } from "../../scripts/fuzz/dice.ts";
import { yamlText } from "../../scripts/fuzz/encodings/yaml-text.ts";
import { LimitError, LIMITS, withBudget } from "../core/budget.ts";
import { encodeUtf8 } from "../core/bytes.ts";
import { YamlError } from "./error.ts";
import { readYaml, readYamlTyped, scalarText } from "./read.ts";

// What Helm reads from each text is checked in the snippets `yaml-read.txt`.

function faultIn(text) {
  try {
    readYaml(text);
  } catch (error) {
    if (error instanceof YamlError) return error;
    throw error;
  }
}

describe("a fault has its true place and a plain cause", () => {
  test.each([
    ["a:\n\tb: 1", 2, 1, "a tab indents"],
    ["a: 1\nb: c: d", 2, 5, "must be quoted"],
    ["a: 1\n  b: 2", 2, 4, "continues the text on the line above"],
    ["a:\n  b: 1\n c: 2", 3, 2, "indentation of this line"],
    ['a: 1\nb: "x\nc: 2\n', 2, 4, "never closed"],
    ["a: [1,\n  2\n", 1, 4, "never closed"],
    ["a: 1\nb\nc: 2", 2, 1, "needs a key"],
    ['é: "x" y', 1, 8, "quote the whole value"],
    ["a: 1\r\nb: *c\r\n", 2, 4, "no anchor &c"],
    ["a: 1\nb: {{ c }}", 2, 5, "a key cannot be a map"],
    ["a:\n  b: .inf", 2, 3, ".inf"],
    ["a: 1\n~: 2", 2, 1, "empty or null"],
    ["a: 1\r\nb: \x1b", 2, 4, "U+001B"],
    ['a: "C:\\dir"', 1, 7, "backslash"],
    ["a:\xa01\r\n\r\nb: 2", 1, 3, "no-break space (U+00A0)"],
    ["a:\n  b: 1\n\xa0\xa0c:\n    d: 1\n    e: 2\n  f: 3", 3, 1, "no-break space"],
    ["a:\n  - b\n  -\u3000c\n  - d", 3, 4, "unusual space (U+3000)"],
    ["```yaml\na: 1", 1, 1, "Markdown fence"],
    ["a: |\n  x\n  \xa0y\n  z\nb: c: d", 5, 5, "must be quoted"],
    ["a: b:\xa0c\nd: e: f", 2, 5, "must be quoted"],
  ])("%j", (text, line, column, problem) => {
    expect(faultIn(encodeUtf8(text))).toMatchObject({ line, column, problem: expect.stringContaining(problem) });
  });

  test("wherever a no-break space breaks a file", () => {
    const text = readFileSync("public/examples/web-service/values.yaml", "utf8");
    const faults = Array.from(text.matchAll(/(?<=^ *(?:-|\w+:)?) (?! *#)/gm), ({ index }) => ({
      fault: faultIn(encodeUtf8(`${text.slice(0, index)}\xa0${text.slice(index + 1)}`)),
      line: text.slice(0, index).split("\n").length,
    })).filter(({ fault }) => fault);
    expect(faults.length).toBeGreaterThan(50);
    for (const { fault, line } of faults)
      expect(fault).toMatchObject({ line, problem: expect.stringContaining("no-break space") });
  });
});

test.each([
  ["1.10", "1.1"],
  ["1.0", "1"],
  ["1000000", "1000000"],
  ["1000000.0", "1e+06"],
  ["1.23456789", "1.2345679"],
  ["0x10", "16"],
  ["18446744073709551615", "18446744073709551615"],
  ["on", "true"],
  ["'1.10'", "1.10"],
  ["~", undefined],
  ["[]", undefined],
])("where Helm wants a string, %s gives %s", (text, expected) => {
  expect(scalarText(readYamlTyped(text))).toBe(expected);
});

describe("limits", () => {
  const lists = (depth, inner = "") => "[".repeat(depth) + inner + "]".repeat(depth);
  const maps = (depth) => Array.from({ length: depth }, (_, i) => `${" ".repeat(i)}a: &x !t\n`).join("");

  test.each([lists, maps, (depth) => "- ".repeat(depth)])("nesting is read up to the limit, and no further", (nest) => {
    expect(readYaml(nest(LIMITS.nesting))).toBeTypeOf("object");
    expect(() => readYaml(nest(LIMITS.nesting + 1))).toThrow(LimitError);
  });

  test("an alias brings its depth with it", () => {
    expect(() => readYaml(`a: &a ${lists(300)}\nb: ${lists(300, "*a")}`)).toThrow(/nesting/);
  });

  test("aliases that multiply are refused as in Helm", () => {
    const levels = Array.from({ length: 30 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}]\n`);
    expect(faultIn(`a0: &a0 x\n${levels.join("")}`).message).toContain("excessive aliasing");
  });

  test("aliases that Helm's rule allows still have a limit", () => {
    const text = `a: &a [${"1,".repeat(10_000)}]\nb: \n${"-\n".repeat(500_000)}c: [${"*a,".repeat(101)}]`;
    expect(() => readYaml(text)).toThrow(/aliases expand/);
  });

  test.each([
    ["comments", `${"#\n".repeat(1e6)}a: x`, "x"],
    ["colons", `a: ${"x:".repeat(1e6)}x`, `${"x:".repeat(1e6)}x`],
    ["blanks", `a: "\\n${" ".repeat(1e6)}"`, `\n${" ".repeat(1e6)}`],
    ["digits", `a: ${"9".repeat(1e6)}`, "9".repeat(1e6)],
  ])("a million %s fit in the budget and on the stack", (_name, text, value) => {
    expect(withBudget(() => readYaml(text)).get("a") === value).toBe(true);
  });
});

describe("any text gives data or a fault inside the text", () => {
  const check = (text) => {
    const fault = faultIn(text);
    if (fault) expect(fault.line).toBeLessThanOrEqual(text.split(/[\n\r\x85\xa8\xa9]/).length);
  };

  test("garbage", () => {
    const unit = fc.constantFrom(...Array.from("ab1 \n\n\t:-?#,[]{}&*!|>'\"%\\.<~\r\0\xc2\x85\xff"));
    fc.assert(fc.property(fc.string({ unit, maxLength: 30, size: "max" }), check), { seed: 1, numRuns: 2000 });
  });

  test("documents with slips", () => {
    const dice = new Dice(1);
    for (let i = 0; i < 1000; i++) check(yamlText(dice, dice.chance(0.2)));
  });
});
