import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { Renderer } from "../../engine/renderer.ts";
import { readValuesFile } from "../../fields/read.ts";
import { reduceFile } from "./reduction.ts";

const PRINTS_ALL = "kind: ConfigMap\ndata: {{ toJson .Values | quote }}";
const FIXED = { seed: new Uint8Array(32), now: new Date(0) };
const layers = (texts) => texts.map((text) => ({ name: "other.yaml", text }));

function rendererOf(defaults, template) {
  const files = {
    "Chart.yaml": "apiVersion: v2\nname: demo\nversion: 1.0.0\n",
    "values.yaml": defaults,
    "templates/all.yaml": template,
  };
  return new Renderer(new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
}

const reduce = (defaults, text, { template = PRINTS_ALL, belows = [[]], above = [] } = {}) =>
  reduceFile(rendererOf(defaults, template), {
    ...FIXED,
    settings: { helmVersion: 4 },
    defaults: readValuesFile(defaults).value,
    text,
    stacks: belows.map((below) => ({ below: layers(below), above: layers(above) })),
  });

const DEFAULTS = `# Values for demo.

# How many pods.
replicas: 1

image:
  # Where from.
  repository: nginx

  # Which one.
  tag: "1" # pinned
  # tag: latest

resources: {}
  # limits:
  #   cpu: 1

# Open ports.
ports: [80]
script: |
  # no comment
  run
`;

test.each([
  ["LF", (text) => text],
  ["CRLF and a byte order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["a document marker", (text) => `---\n${text}`],
])("what stays keeps its comments, with %s", async (_, saved) => {
  const copy = DEFAULTS.replace('"1"', '"2"').replace("[80]", "[80, 443]");
  const reduced = `# Values for demo.

image:
  # Which one.
  tag: "2" # pinned
  # tag: latest

# Open ports.
ports: [80, 443]
`;
  expect(await reduce(DEFAULTS, saved(copy))).toEqual({ text: saved(reduced), removed: 4, kept: 0 });
});

test.each([
  ["JSON", "a: 1\nb: {c: 1, d: 1}\ne: 1", '{"a": 1, "b": {"c": 2, "d": 1}, "e": 1}', '{"b": {"c": 2}}'],
  ["an anchor in use", "a: {x: 1}\nc: 1", "a: &a\n  x: 1\nb: *a\nc: 1\n", "a: &a\n  x: 1\nb: *a\n"],
  ["an anchor out of use", "a: 1\nb: 1", "a: &a 1\nb: *a\nc: 1\n", "c: 1\n"],
  ["a merge key", "a: {x: 1}\nc: 1", "a: &a {x: 1}\nb:\n  <<: *a\nc: 1\n", "a: &a {x: 1}\nb:\n  <<: *a\n"],
  ["a key given twice", "a: 1", "a: 2\nb: 1\na: 1\n", "b: 1\n"],
])("reduces a file with %s", async (_, defaults, text, reduced) => {
  expect(await reduce(defaults, text)).toMatchObject({ text: reduced });
});

test("a default stays where it overrides a lower file of any profile", async () => {
  const belows = [["c: 3"], ["a: 2"]];
  expect(await reduce("a: 1\nb: 1", "a: 1\nb: 1\nc: 3\n", { belows })).toMatchObject({ text: "a: 1\nc: 3\n" });
});

test("a null stays only if the output depends on it", async () => {
  const text = "seen:\n  a: null\n  b: 1\nunseen: null\n";
  const template = "kind: ConfigMap\ndata: {{ toJson .Values.seen | quote }}";
  expect(await reduce(text, text, { template })).toEqual({ text: "seen:\n  a: null\n", removed: 2, kept: 1 });
});

test.each([
  ["a: [", PRINTS_ALL, "not valid YAML"],
  ["a: 1\n---\nb: 1", PRINTS_ALL, "several documents"],
  ["a: 2", PRINTS_ALL, "only differences"],
  ["a: 1", '{{ fail "no" }}', "does not render"],
])("declines %j and says why", async (text, template, reason) => {
  expect((await reduce("a: 1", text, { template })).refusal).toContain(reason);
});

test("a reduced file renders as the whole one does, in both Helms, and is made by deleting", async () => {
  const scalar = fc.constantFrom(null, 1, "x", "two\nlines\n", "blank\n\n", [], [1, null], [{ a: 1 }]);
  const mapOf = (value) => fc.dictionary(fc.constantFrom("a", "b", "c"), value, { noNullPrototype: true });
  const values = mapOf(fc.oneof(scalar, mapOf(fc.oneof(scalar, mapOf(scalar)))));
  const print = (value, style) =>
    style === "json"
      ? JSON.stringify(value, null, 1)
      : stringify(value, { aliasDuplicateObjects: style === "aliases" }).replace(/^( *)[abc]:/gm, "$1# note\n$&");
  const styles = fc.constantFrom("json", "aliases", "plain");
  let reductions = 0;
  const property = fc.asyncProperty(values, values, values, values, styles, async (base, changes, low, high, style) => {
    const [defaults, below, above] = [base, low, high].map((value) => JSON.stringify(value));
    const text = print({ ...base, ...changes, z: base.a }, style);
    const result = await reduce(defaults, text, { belows: [[below]], above: [above] });
    if (result.refusal) return;
    reductions++;
    for (const helmVersion of [3, 4]) {
      const render = (own) =>
        rendererOf(defaults, PRINTS_ALL).render({ ...FIXED, helmVersion, values: layers([below, own, above]) });
      expect((await render(result.text)).manifest).toBe((await render(text)).manifest);
    }
    let at = 0;
    for (const character of result.text) expect((at = text.indexOf(character, at) + 1)).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
  expect(reductions).toBeGreaterThan(15);
});
