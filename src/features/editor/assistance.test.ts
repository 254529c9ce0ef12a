import { expect, test } from "vitest";
import { treeOf } from "../../fields/testing.ts";
import { completionsAt } from "./completion.ts";
import { hoverAt } from "./hover.ts";
import { keyFinder } from "./key-place.ts";

const tree = treeOf({
  values: `
# @ignored
debug: false
image:
  # -- The ![tag](http://x.test/a.png) <b>to</b> \`pull\`
  tag: "1.10"
  policy: Always
hosts:
  - name: a
    paths: [{path: /}]
limits: {}
  # cpu: 1
script: ""
`,
  schema: {
    properties: {
      image: { properties: { policy: { enum: ["Always", "no"] }, digest: { type: "string" } } },
      hosts: { items: { properties: { tls: { type: "boolean" } } } },
      modes: { type: "array", items: { enum: ["r", "w"] } },
    },
  },
});

/** `‸` marks the cursor. */
function at(ask, text) {
  const lines = text.split("\n");
  const index = lines.findIndex((line) => line.includes("‸"));
  return ask(tree, lines.with(index, lines[index].replace("‸", "")), index, lines[index].indexOf("‸"));
}

test.each([
  ["‸", "image hosts limits script modes debug"],
  ["image:\n  tag: x\nh‸\nscript: x", "hosts limits modes debug"],
  ["image: &i # note\n  # comment\n\n  ‸\n  policy: x", "tag digest"],
  ["image:\n‸  ", "hosts limits script modes debug"],
  ["image:\n  t‸g: x", "tag policy digest"],
  ["script: x\n---\n'image':\n  ‸", "tag policy digest"],
  ["hosts:\n- name: a\n- ‸", "name paths tls"],
  ["hosts:\n  - name: a\n  - name: b\n    ‸", "paths tls"],
  ["hosts:\n  - paths:\n      - p‸", "path"],
  ["limits:\n  ‸", "cpu"],
  ["image:\n  policy: ‸", 'Always "no"'],
  ["image:\n  tag: ‸", '"1.10"'],
  ["hosts:\n- tls: t‸", "true false"],
  ["modes:\n  - ‸", "r w"],
  ["debug:‸", ""],
  ["debug: true # ‸", ""],
  ["script: |\n  image:\n    ‸", ""],
  ["hosts:\n  - |\n    ‸", ""],
  ["unknown:\n  ‸", ""],
])("%j offers %j", (text, expected) =>
  expect(
    at(completionsAt, text)
      .map(({ label }) => label)
      .join(" "),
  ).toBe(expected),
);

test.each([
  ["im‸", "image", { text: "image:\n  ", start: 0, end: 2 }],
  ["hosts:\n  - ‸", "paths", { text: "paths:\n      - ", start: 4, end: 4 }],
  ["hosts:\n  ‸", "name", { text: "- name: ", start: 2, end: 2 }],
  ["image:\n  t‸g: x", "tag", { text: "tag", start: 2, end: 4 }],
  ["image:\n  tag: 1‸", '"1.10"', { completesTyping: false }],
  ["debug: t‸ru # note", "true", { text: "true", start: 7, end: 10 }],
])("in %j, %s is inserted", (text, label, expected) =>
  expect(at(completionsAt, text).find((one) => one.label === label)).toMatchObject(expected),
);

test("a hover gives the help as text, the type and the default", () => {
  expect(at(hoverAt, "image:\n  t‸ag: [")).toEqual({
    markdown: [
      "**image\\.tag**",
      "The \\!tag \\(http\\:\\/\\/x\\.test\\/a\\.png\\) \\<b\\>to\\<\\/b\\> pull",
      '**Type:** string  \n**Default:** \\"1\\.10\\"',
    ].join("\n\n"),
    start: 2,
    end: 5,
  });
});

test.each(["unk‸nown: 1", "debug: tr‸ue", "script: |\n  de‸bug: 1"])("%j has no hover", (text) =>
  expect(at(hoverAt, text)).toBeUndefined(),
);

test.each([
  ["a:\n  - b: 1\n  - c: 2\n", ["a", 1, "c"], "c:"],
  ["a: {b: 1}\n", ["a", "b"], "b"],
  ["a:\n  b: 1\n", ["a", "missing"], "a:"],
  ["a: 1\n", ["z"], undefined],
  ["a: [\n", ["a"], undefined],
])("in %j, %j is marked at %j", (text, path, expected) => {
  const place = keyFinder(text)(path);
  expect(place && text.slice(place.start, place.end)).toBe(expected);
});
