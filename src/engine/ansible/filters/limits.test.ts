import { expect, test } from "vitest";
import { lowerStepLimit } from "../../../core/testing.ts";
import { ourAnswer } from "../../conformance/ansible.ts";

test.each([
  "range(30) | list | permutations",
  "range(1000) | list | product(repeat=9)",
  "'a' | regex_replace('((a{1000}){1000}){1000}', '')",
  "('a' * 100000) | regex_replace('', 'b' * 100000)",
  "('a' * 5000) is match('(a+)+[^a]')",
  "'a' | password_hash('bcrypt', rounds=31)",
  "('[' * 100000) | from_json",
  "('[' * 100000) | from_yaml",
  "[[1]] | to_json(indent=10 ** 9)",
  "'a' | comment(prefix_count=10 ** 10)",
])(
  "%s stops at a limit",
  async (expression) => {
    lowerStepLimit();
    expect((await ourAnswer(`{{ ${expression} }}`)).error).toMatch(/exceeds the limit/);
  },
  60_000,
);

test.each([
  ["'aa' is match('(a)(?(1)a)')", "conditional"],
  ["'a: !!binary aGk=' | from_yaml", "!!binary"],
  ["'a' | b64encode('latin-1')", "latin-1"],
  ["'a' | hash('sm3')", "sm3"],
])("%s is refused by name, even where its result is not used", async (expression, name) => {
  expect((await ourAnswer(`{% set _ = ${expression} %}`)).error).toContain(name);
});
