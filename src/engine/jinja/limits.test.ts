import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lowerStepLimit } from "../../core/testing.ts";
import { TemplateFault } from "./errors.ts";
import { FILTERS } from "./filters/index.ts";
import { DICT_METHODS, LIST_METHODS } from "./methods/collections.ts";
import { STRING_METHODS } from "./methods/text.ts";
import { faultOf, render, testHost } from "./testing.ts";
import { TESTS } from "./tests.ts";

const grown = (start, step, times = 60) =>
  `{% set ns = namespace(v=${start}) %}{% for _ in range(${times}) %}{% set ns.v = ${step} %}{% endfor %}`;
const CYCLE = `{% set v = {} %}{% set _ = v.update(self=v) %}`;
const SHARED_TREE = grown("[1]", "{'a': ns.v, 'b': ns.v}");
const FILES = {
  self: "\n{% include 'self' %}",
  parent: "\n{% extends 'parent' %}",
  module: "\n{% import 'module' as m %}",
};

const RUNAWAYS = [
  ["endless include", `{% include 'self' %}`, /nesting of macros, includes.*800 levels/],
  ["endless extends", `{% extends 'parent' %}`, /800 levels/],
  ["endless import", `{% import 'module' as m %}`, /800 levels/],
  ["endless macro", `{% macro a() %}{{ a() }}{% endmacro %}{{ a() }}`, /800 levels/],
  ["endless loop recursion", `{% for x in [1] recursive %}{{ loop([1]) }}{% endfor %}`, /800 levels/],
  ["endless block", `{% block a %}{{ self.a() }}{% endblock %}`, /800 levels/],
  [
    "branching recursion",
    `{% macro a(n) %}{% if n %}{{ a(n - 1) }}{{ a(n - 1) }}{% endif %}{% endmacro %}{{ a(60) }}`,
    /steps/,
  ],
  [
    "nested loops with no output",
    `{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}`,
    /steps/,
  ],
  ["a string that doubles", grown("'x'", "ns.v ~ ns.v"), /a string.*64 MiB/],
  ["a repeated string", `{{ 'x' * 10 ** 12 }}`, /a string.*64 MiB/],
  ["a wide format", `{{ '%9999999999s' % 1 }}`, /a string.*64 MiB/],
  ["endless output", `{% set s = 'x' * 1000000 %}{% for _ in range(99999) %}{{ s }}{% endfor %}`, /a string.*64 MiB/],
  ["a list that doubles", grown("[1]", "ns.v + ns.v"), /a list.*2,000,000 items/],
  [
    "a list that grows as it is read",
    `{% set l = [1] %}{% for x in l %}{{ l.extend(l) }}{% endfor %}`,
    /2,000,000 items/,
  ],
  ["a huge range", `{{ range(10 ** 12) | list }}`, /a list.*2,000,000 items/],
  ["a huge power", `{{ 9 ** (9 ** 9) }}`, /an integer.*65,536 bits/],
  ["an integer that squares", grown("3", "ns.v * ns.v"), /an integer.*65,536 bits/],
  ["a value that contains itself, printed", `${CYCLE}{{ v }}`, /nesting of a value.*500 levels/],
  ["a value that contains itself, as JSON", `${CYCLE}{{ v | tojson }}`, /nesting of a value.*500 levels/],
  [
    "a chain of namespaces, printed",
    `${grown("1", "namespace(a=ns.v)", 9999)}{{ ns.v }}`,
    /nesting of a value.*500 levels/,
  ],
  ["an exponentially shared value, printed", `${SHARED_TREE}{{ ns.v }}`, /1,000,000 nodes/],
  ["an exponentially shared value, as JSON", `${SHARED_TREE}{{ ns.v | tojson }}`, /1,000,000 nodes/],
];

describe("a runaway template", () => {
  test.each(RUNAWAYS)("is refused by name and place: %s", { timeout: 60_000 }, (_, template, limit) => {
    if (limit.source === "steps") lowerStepLimit();
    const fault = faultOf(`a: 1\n${template}`, testHost({}, FILES));
    expect(fault).toMatchObject({
      code: "limit",
      message: expect.stringMatching(limit),
      place: { location: { line: 2 } },
    });
  });

  test.each([
    ["parentheses", `{{ ${"(".repeat(5000)}1${")".repeat(5000)} }}`],
    ["signs", `{{ ${"- ".repeat(5000)}1 }}`],
    ["blocks", "{% if 1 %}".repeat(5000) + "{% endif %}".repeat(5000)],
    ["filters", `{{ 1${" | abs".repeat(5000)} }}`],
  ])("is refused when its %s nest too deep", (_, template) => {
    expect(faultOf(template)).toMatchObject({
      code: "template-syntax",
      message: expect.stringMatching(/exceeds the limit/),
    });
  });

  test("is refused when variables refer to each other too deep", () => {
    const variables = Object.fromEntries(Array.from({ length: 5000 }, (_, n) => [`v${n}`, `{{ v${n + 1} }}`]));
    expect(faultOf("{{ v0 }}", testHost(variables)).message).toMatch(/800 levels/);
  });

  test("runs a chain of 5,000 `elif`", () => {
    expect(render(`{% if 0 %}${"{% elif 0 %}".repeat(5000)}{% else %}last{% endif %}`)).toBe("last");
  });
});

describe("no template gets a JavaScript error or object out of the engine", () => {
  const value = fc.constantFrom(
    ..."none true 0 -1 3 1.5 1e999 '' 'a%s{}😀' '__proto__' [] [1,'a'] [[1,2]] (1,) {} {'a':none} nope range(2) namespace() range cycler(1)".split(
      " ",
    ),
  );
  const args = fc.array(value, { maxLength: 3 }).map((values) => values.join(","));
  const names = (...tables) =>
    fc.constantFrom(
      ...tables.flatMap(Object.keys).filter((name) => /^\w/.test(name)),
      "constructor",
      "__proto__",
      "toString",
      "typeName",
    );
  const call = (joint, name) =>
    fc.tuple(value, name, args).map(([input, called, given]) => `{{ (${input})${joint}${String(called)}(${given}) }}.`);
  const operation = fc
    .tuple(value, fc.constantFrom(..."+ - * / // % ** ~ < == in".split(" ")), value)
    .map((parts) => `{{ ${parts.join(" ")} }}.`);
  const soup = fc
    .array(
      fc.constantFrom(..."{{ }} {% %} {# #} - ( ) [ ] ' , . : | = if for in set raw endraw endif x 1 \n".split(" ")),
    )
    .map((parts) => parts.join(" "));

  test("whatever it calls, and however it is spelt", { timeout: 60_000 }, () => {
    const template = fc.oneof(
      call("|", names(FILTERS)),
      call(" is ", names(TESTS)),
      call(".", names(STRING_METHODS, LIST_METHODS, DICT_METHODS)),
      operation,
      soup,
    );
    const property = fc.property(template, (text) => {
      try {
        expect(render(text)).not.toMatch(/\[object |native code|undefined/);
      } catch (error) {
        if (!(error instanceof TemplateFault)) throw error;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});
