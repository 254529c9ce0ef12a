import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { linesOf } from "../lines.ts";
import { compareSides } from "./compare-sides.ts";
import { drawn, OPTIONS, sideOf } from "./testing.ts";

const word = fc.constantFrom("a", "b", "c", "é", "x y", "on", "1", "k: v", "two\nlines\n", "#", "");
const key = fc.constantFrom("a", "b", "c", "d.e/f", "é", "args");
const keyed = (field, more) => fc.uniqueArray(fc.record({ [field]: key, more }), { selector: (item) => item[field] });
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(word, fc.nat(3), fc.boolean()),
    fc.array(tie("tree"), { maxLength: 4 }),
    fc.dictionary(key, tie("tree"), { maxKeys: 4 }),
    fc.record({ env: keyed("name", tie("tree")), volumeMounts: keyed("mountPath", word) }),
  ),
}));
const style = fc.record({
  defaultStringType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE", "QUOTE_SINGLE"),
  defaultKeyType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE"),
  collectionStyle: fc.constantFrom("any", "any", "any", "flow"),
  indent: fc.constantFrom(2, 4),
  indentSeq: fc.boolean(),
});

/** Reverses what has no order: keys, and lists with merge keys. */
function reordered(value, name = "") {
  if (Array.isArray(value)) {
    const items = value.map((item) => reordered(item));
    return name === "env" || name === "volumeMounts" ? items.reverse() : items;
  }
  if (typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value)
      .map(([each, child]) => [each, reordered(child, each)])
      .reverse(),
  );
}

function meaningOf(value, name = "") {
  if (typeof value !== "object") return JSON.stringify(value);
  const isList = Array.isArray(value);
  const parts = Object.keys(value).map((each) => `${isList ? "" : each}${meaningOf(value[each], each)}`);
  if (!isList || name === "env" || name === "volumeMounts") parts.sort();
  return isList ? `[${parts.join()}]` : `{${parts.join()}}`;
}

const side = (spec, options) =>
  sideOf(stringify({ apiVersion: "v1", kind: "Thing", metadata: { name: "a" }, spec }, { ...options, version: "1.1" }));

/** Puts `replacement` somewhere in `value`, or drops an item. */
function edited(value, replacement, [choice, ...choices]) {
  const keys = typeof value === "object" ? Object.keys(value) : [];
  if (choice === undefined || keys.length === 0) return replacement;
  const chosen = keys[choice % keys.length];
  const entries = keys.flatMap((each) => {
    if (each !== chosen) return [[each, value[each]]];
    if (choice > 15) return [];
    const isKeyed = each === "env" || each === "volumeMounts";
    return [[each, isKeyed ? value[each].slice(1) : edited(value[each], replacement, choices)]];
  });
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

test("reordering and requoting is no change", () => {
  fc.assert(
    fc.property(tree, style, style, (spec, one, other) => {
      expect(compareSides(side(spec, one), side(reordered(spec), other), OPTIONS)).toEqual([]);
    }),
    { seed: 1, numRuns: 80 },
  );
});

test("any real change is found and drawn, with every line of both documents in its place", () => {
  const choices = fc.array(fc.nat(20), { maxLength: 4 });
  fc.assert(
    fc.property(tree, tree, choices, style, style, (spec, replacement, path, one, other) => {
      const next = reordered(edited(spec, replacement, path));
      const diffs = compareSides(side(spec, one), side(next, other), OPTIONS);
      expect(diffs).toHaveLength(meaningOf(spec) === meaningOf(next) ? 0 : 1);
      for (const { lines, fields } of diffs) {
        expect(fields).not.toEqual([]);
        expect(drawn(lines)).not.toEqual([]);
        const covered = (start, count) =>
          lines.stretches.flatMap((each) => Array.from({ length: each[count] }, (_, at) => each[start] + at));
        expect(covered("afterStart", "afterCount")).toEqual([...linesOf(lines.after).keys()]);
        expect(covered("beforeStart", "beforeCount").sort((a, b) => a - b)).toEqual([...linesOf(lines.before).keys()]);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});
