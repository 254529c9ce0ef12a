import fc from "fast-check";
import { expect, test } from "vitest";
import { equals } from "../../jinja/comparing.ts";
import { Dict } from "../../jinja/values.ts";
import { valueOf } from "./node.ts";
import { readYamlNode } from "./read.ts";
import { writeYaml } from "./write.ts";

test("scalars know their line, and whether they are unsafe or encrypted", () => {
  const { entries } = readYamlNode("# é\n---\na: !unsafe\n  - '{{ x }}'\nb: !vault |\n  $ANSIBLE_VAULT;1.1\n");
  expect(entries).toMatchObject([
    { key: "a", line: 3, node: { items: [{ value: "{{ x }}", line: 4, isUnsafe: true, isVault: false }] } },
    { key: "b", line: 5, node: { value: "$ANSIBLE_VAULT;1.1\n", isUnsafe: false, isVault: true } },
  ]);
});

test.each([
  ["a: 1\nb: {{ x }}\n", 2, "quote"],
  ["a: 1\n---\nb: 2\n", 2, "second document"],
  ["a: &x 1\n\nb: &x 2\n", 3, "&x"],
  ["# c\n---\na: 2023-02-29\n", 3, "no such date"],
  ["a: 1\nb: !secret x\n", 2, "!secret"],
  ["a:\n\tb: 1\n", 2, "tab"],
])("%j fails on line %i", (text, line, problem) => {
  expect(() => readYamlNode(text)).toThrow(
    expect.objectContaining({ line, problem: expect.stringContaining(problem) }),
  );
});

test("what is written reads back the same", () => {
  const text = fc.string({ unit: fc.constantFrom(...Array.from("ab1. \n\t'\"#:-[é😀"), "yes", "word ") });
  const { data } = fc.letrec((inner) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.bigInt(),
      fc.double({ noNaN: true }),
      fc.array(inner("data"), { maxLength: 3 }),
      fc.array(fc.tuple(text, inner("data")), { maxLength: 3 }).map((entries) => new Dict(entries)),
    ),
  }));
  const options = fc.record({ width: fc.nat(40), indent: fc.nat(9), usesFlow: fc.boolean() }, { requiredKeys: [] });
  fc.assert(
    fc.property(data, options, (value, chosen) => equals(valueOf(readYamlNode(writeYaml(value, chosen))), value)),
    { seed: 1, numRuns: 300 },
  );
});
