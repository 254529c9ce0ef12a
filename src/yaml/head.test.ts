import { expect, test } from "vitest";
import { Dice } from "../../scripts/fuzz/dice.ts";
import { mutate } from "../../scripts/fuzz/encodings/text.ts";
import { yamlText } from "../../scripts/fuzz/encodings/yaml-text.ts";
import { readManifestHead } from "./head.ts";
import { readYaml } from "./read.ts";

test("fields match in any case, and scalars become text", () => {
  const text = "APIVERSION: 1.10\nKind: A\nkind: on\nmetadata:\n  Name: 007\n  annotations: {a: .inf, 1: ~}\n";
  expect(readManifestHead(text)).toEqual({
    apiVersion: "1.1",
    kind: "true",
    name: "7",
    namespace: "",
    annotations: new Map(Object.entries({ a: "+Inf", 1: "" })),
  });
});

test("an alias or a merge can fill the head from a subtree that is otherwise skipped", () => {
  const text = "spec:\n  template: &m\n    name: web\n  other: &k {kind: Pod}\nmetadata: *m\n<<: *k\n";
  expect(readManifestHead(text)).toMatchObject({ kind: "Pod", name: "web" });
});

test("a document of comments has an empty head", () => {
  expect(readManifestHead("# nothing\n")).toEqual({
    apiVersion: "",
    kind: "",
    name: "",
    namespace: "",
    annotations: new Map(),
  });
});

test.each([
  ["# c\n- a", 2, "a manifest must be a map, but this is a list"],
  ["kind: A\nmetadata: x", 2, "metadata must be a map, but it is text"],
  ["metadata:\n  name: [a]", 2, "metadata.name must be text, but it is a list"],
  ["metadata:\n  annotations:\n    a: {}", 3, 'the annotation "a" must be text, but it is a map'],
  ["spec:\n  a: b\n  c: .nan\n  d: e\n", 3, "Helm cannot hold .inf or .nan: quote it"],
  ["spec:\n  a: b\n  null: c\n  d: e\n", 3, "a key cannot be empty or null"],
])("%j is refused", (text, line, problem) => {
  expect(() => readManifestHead(text)).toThrow(expect.objectContaining({ line, problem }));
});

const SCHEMA = `spec:
  properties:
    image:
      description: |-
        Two lines,

          see: http://a/b#c
      enum:
      - a
      - b c
      type: string
    port:
      default: {}
      description: Plain text that
        goes on at http://a/b#c
      pattern: '^a: b
        it''s$'
      title: "x"
      required:
        - name
        - key
      items:
      - name: a
        value: b
      - name: c
  type: object
status:
  a: b
`;

test("skipping a subtree accepts and refuses what reading it does", () => {
  const outcome = (read, text) => {
    try {
      read(text);
    } catch (error) {
      return error.message;
    }
  };
  const strays = [
    ...Array.from(" \n\t:#-'\"|&*[?"),
    ": ",
    " #",
    "- ",
    "\n\n",
    "\n---\n",
    "\n...\n",
    "null",
    ".inf",
    "<<",
  ];
  const dice = new Dice(1);
  for (let i = 0; i < 3000; i++) {
    const text = i % 4 ? mutate(dice, mutate(dice, SCHEMA, strays), strays) : yamlText(dice, false, "top: 1\n");
    const [skipped, read] = [outcome(readManifestHead, text), outcome(readYaml, text)];
    // A few of these texts have a head of the wrong type, or a float in it that becomes text.
    if (!skipped?.startsWith("error unmarshaling") && !/kind/i.test(text)) expect(skipped, text).toBe(read);
  }
});
