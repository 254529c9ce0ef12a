import fc from "fast-check";
import { expect, test } from "vitest";
import { editValues } from "./edit.ts";
import { readValuesFile } from "./read.ts";
import { spliceBetween } from "./splice.ts";
import { isCollection, isList, valueAt, withValueAt } from "./value.ts";

const SETTINGS = { seed: 20270102, numRuns: 400 };

const KEYS = ["a", "b", "c", "name", "x.y/z", "on", "1", "two words", "é"];
const SCALARS = [
  "1",
  "0755",
  "yes",
  "~",
  "word",
  "two words",
  "'it''s # no'",
  '"q: \\n"',
  "!!str 5",
  "1.10",
  "é",
  "[]",
  "{}",
];
const TEXTS = [
  "1.10",
  "no",
  "0755",
  "",
  " ",
  "a: b",
  "x # y",
  "- a",
  "<<",
  "---",
  "é😀",
  "a\nb",
  "a\n\n  b\n",
  "\na",
  "a\n\n",
  "\t",
  "[",
  "\x85",
];

/** Writes a file in every style at once. Each comment is unique, so that it can be looked for afterwards. */
function writeFile(dice, withAnchors) {
  const pick = (list) => list[dice.next().value % list.length];
  const chance = (one) => dice.next().value % one === 0;
  let comments = 0;
  const anchors = [];
  const remark = () => (chance(4) ? `  # note${comments++}.` : "");
  const several = (make) => Array.from({ length: pick([1, 2, 3]) }, make);
  const keys = () => [...new Set(several(() => pick(KEYS)))];

  const flow = (depth, margin) => {
    if (depth > 2 || chance(2)) return pick(SCALARS);
    const comma = chance(4) ? () => `,${remark()}\n${margin}  ` : () => ", ";
    const join = (parts) => parts.reduce((all, part) => all + comma() + part);
    return chance(2)
      ? `[${join(several(() => flow(depth + 1, margin)))}]`
      : `{ ${join(keys().map((key) => key + ": " + flow(depth + 1, margin)))} }`;
  };
  const value = (depth, margin, isItem) => {
    if (anchors.length > 0 && chance(4)) return ` *${pick(anchors).name}${remark()}\n`;
    const name = withAnchors && chance(3) ? `n${comments++}` : undefined;
    const anchor = name ? ` &${name}` : "";
    const inner = margin + pick(["  ", "    "]);
    const kind = pick(
      depth > 2 ? ["flow", "flow", "block", "empty"] : ["flow", "flow", "block", "empty", "map", "map", "list"],
    );
    const text = {
      flow: () => `${anchor} ${flow(depth, margin)}${remark()}\n`,
      empty: () => `${anchor}${remark()}\n`,
      block: () => `${anchor} ${pick(["|", "|-", ">"])}${remark()}\n${inner}line\n\n${inner}# text\n`,
      list: () => `${anchor}${remark()}\n${list(depth + 1, isItem || chance(2) ? inner : margin)}`,
      map: () =>
        isItem && !name
          ? ` ${map(depth + 1, `${margin}  `, true).trimStart()}`
          : `${anchor}${remark()}\n${map(depth + 1, inner)}`,
    }[kind]();
    if (name) anchors.push({ name, kind });
    return text;
  };
  const above = (margin) => (chance(5) ? "\n" : "") + (chance(4) ? `${margin}# note${comments++}.\n` : "");
  const list = (depth, margin) => several(() => `${above(margin)}${margin}-${value(depth, margin, true)}`).join("");
  const map = (depth, margin, isCompact) =>
    keys()
      .map((key, index) => {
        const maps = anchors.filter(({ kind }) => kind === "map");
        const entry =
          maps.length > 0 && chance(3) ? `<<: *${pick(maps).name}\n` : key + ":" + value(depth, margin, false);
        return (isCompact && index === 0 ? "" : above(margin)) + margin + entry;
      })
      .join("");

  const text =
    pick(["", "", "---\n", "\ufeff"]) +
    map(0, "") +
    (withAnchors && chance(4) ? `---\n${map((anchors.length = 0), "")}` : "");
  return chance(3) ? text.replaceAll("\n", "\r\n") : text;
}

const files = (withAnchors) => fc.infiniteStream(fc.noBias(fc.nat())).map((dice) => writeFile(dice, withAnchors));
const scalars = fc.oneof(
  fc.constantFrom(...TEXTS, null, true, 0, -1.5, 1e21),
  fc.string({ unit: "binary", maxLength: 4 }),
  fc.string(),
);
const { values } = fc.letrec((tie) => ({
  values: fc.oneof(
    { maxDepth: 2 },
    scalars,
    fc.array(tie("values"), { maxLength: 3 }),
    fc
      .array(fc.tuple(fc.constantFrom(...KEYS, ...TEXTS), tie("values")), { maxLength: 3 })
      .map((entries) => new Map(entries)),
  ),
}));

const pathsOf = (value, path = []) =>
  isCollection(value)
    ? [...value.entries()].flatMap(([key, child]) => [[...path, key], ...pathsOf(child, [...path, key])])
    : [];
const notesOf = (text) => (text.match(/# note\d+\./g) ?? []).sort();

test("after any edits a file means what was intended, and has all its comments", () => {
  const edits = fc.record({
    at: fc.nat(),
    key: fc.option(fc.constantFrom(...KEYS)),
    value: fc.option(values, { nil: undefined, freq: 3 }),
  });
  fc.assert(
    fc.property(files(true), fc.array(edits, { minLength: 1, maxLength: 5 }), (original, steps) => {
      let text = original;
      for (const { at, key, value } of steps) {
        const before = readValuesFile(text).value;
        const paths = pathsOf(before);
        const base = paths[at % paths.length] ?? ["a"];
        const parent = valueAt(before, base);
        const wanted = withValueAt(
          before,
          key === null ? base : [...base, isList(parent) ? parent.length : key],
          value,
        );
        const edited = editValues(text, wanted);
        expect(edited, JSON.stringify({ text, base, key })).toBeDefined();
        expect(readValuesFile(edited).value).toEqual(wanted);
        text = edited;
      }
      expect(notesOf(text)).toEqual(notesOf(original));
      expect(text.startsWith("\ufeff")).toBe(original.startsWith("\ufeff"));
    }),
    SETTINGS,
  );
});

test("changing a scalar changes only its own bytes", () => {
  fc.assert(
    fc.property(files(false), fc.nat(), (text, at) => {
      const before = readValuesFile(text).value;
      const tokens = pathsOf(before).filter((path) => {
        const value = valueAt(before, path);
        return !isCollection(value) && !String(value).startsWith("line");
      });
      fc.pre(tokens.length > 0);
      const {
        start,
        end,
        text: written,
      } = spliceBetween(text, editValues(text, withValueAt(before, tokens[at % tokens.length], 424242)));
      expect(written.trim()).toBe("424242");
      expect([...SCALARS, ""]).toContain(text.slice(start, end));
    }),
    SETTINGS,
  );
});

test("adding a key only adds bytes, in the file's line endings", () => {
  fc.assert(
    fc.property(files(false), fc.nat(), values, (text, at, value) => {
      const before = readValuesFile(text).value;
      const maps = [[], ...pathsOf(before)].filter((path) => valueAt(before, path)?.size > 0);
      const edited = editValues(text, withValueAt(before, [...maps[at % maps.length], "new"], value));
      const { start, end } = spliceBetween(text, edited);
      expect(end).toBe(start);
      expect(edited).not.toMatch(text.includes("\r") ? /(?<!\r)\n/ : /\r/);
    }),
    SETTINGS,
  );
});
