import fc from "fast-check";
import { expect, test } from "vitest";
import { LimitError } from "../../../core/budget.ts";
import { encodeUtf8 } from "../../../core/bytes.ts";
import { Dict, fromData } from "../../gotemplate/values.ts";
import { toJsonData } from "../../sprig/json-data.ts";
import { BEHAVIOURS } from "../behaviours.ts";
import { fromToml, toToml } from "./toml.ts";

const text = fc.string({ unit: fc.constantFrom(...Array.from("ab .#='\"\\\n\0é[")) }).map(encodeUtf8);
const { table } = fc.letrec((tie) => ({
  table: fc.array(fc.tuple(text, tie("value")), { maxLength: 3 }).map((entries) => new Map(entries)),
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(text, fc.boolean(), fc.double(), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)),
    fc.array(tie("value"), { maxLength: 3 }),
    tie("table"),
  ),
}));

test.each([3, 4])("what Helm %i's toToml writes reads back the same", (version) => {
  const behaviours = BEHAVIOURS[version];
  const readsBack = (data) => {
    expect(toJsonData(fromToml(toToml(fromData(data), behaviours), behaviours))).toEqual(data);
  };
  fc.assert(fc.property(table, readsBack), { seed: 1, numRuns: 500 });
});

test("garbage gives a dict", () => {
  const unit = fc.constantFrom(...Array.from("a1 \n=.[]{},\"'\\#-_:e\xff"), "a=", "0x", '"""');
  const check = (garbage) => {
    expect(fromToml(garbage, BEHAVIOURS[4])).toBeInstanceOf(Dict);
  };
  fc.assert(fc.property(fc.string({ unit }), check), { seed: 1, numRuns: 3000 });
});

test.each(["[", "{a=", "[{a="])("nesting by %s has a limit", (opening) => {
  expect(() => fromToml(`a=${opening.repeat(1e4)}`, BEHAVIOURS[4])).toThrow(LimitError);
});
