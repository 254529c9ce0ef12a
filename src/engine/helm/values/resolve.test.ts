import fc from "fast-check";
import { expect, test } from "vitest";
import { toData } from "../../gotemplate/values.ts";
import { Renderer } from "../../index.ts";
import { BEHAVIOURS } from "../behaviours.ts";
import { ChartLoader } from "../chart/loader.ts";
import { readOverrides } from "./overrides.ts";
import { resolveValues } from "./resolve.ts";

const filesOf = (texts) => new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));

const CHART = {
  "Chart.yaml": `apiVersion: v2
name: top
version: 1.0.0
dependencies:
- {name: db, version: 1.x, condition: db.enabled, import-values: [{child: a, parent: b}]}
- {name: db, version: 1.x, alias: cache, tags: [a]}`,
  "values.yaml": "{a: {a: null, b: {a: 1}}, global: {a: {b: {a: 1}}}, db: {b: {a: 2}}}",
  "charts/db/Chart.yaml": "apiVersion: v2\nname: db\nversion: 1.0.0",
  "charts/db/values.yaml": "{a: {b: 3}, b: {a: 4, b: null}, global: {a: {b: {b: 5}}}}",
};

function resolver(version) {
  const behaviours = BEHAVIOURS[version];
  const chart = new ChartLoader().load(filesOf(CHART), behaviours);
  return (...values) => resolveValues(chart, readOverrides({ values }, behaviours), behaviours);
}

test.each([3, 4])("Helm %i: what an edit does not touch keeps its source", (version) => {
  const resolve = resolver(version);
  const sources = ({ values }) =>
    [values.get("a"), values.get("own"), values.get("db").get("a"), values.get("db").get("b")].map(
      (each) => each.source,
    );
  const before = resolve("{own: {a: [1]}, a: {c: 1}, db: {b: {c: 1}, edited: 1}}");
  const after = resolve("{own: {a: [1]}, a: {c: 1}, db: {b: {c: 1}, edited: 2}}");
  expect(after.root).toBe(before.root);
  sources(after).forEach((source, i) => {
    expect(source).toBeDefined();
    expect(source).toBe(sources(before)[i]);
  });
});

test.each([3, 4])("Helm %i: earlier renders leave no trace in the values", (version) => {
  const tableOf = (value) => fc.dictionary(fc.constantFrom("a", "b", "enabled"), value, { maxKeys: 3 });
  const leaf = fc.constantFrom(null, true, false, 1, [{ a: null }]);
  const table = tableOf(fc.oneof(leaf, tableOf(fc.oneof(leaf, tableOf(leaf)))));
  const layer = fc.record({ a: table, global: table, tags: table, db: table, cache: table }, { requiredKeys: [] });
  const resolve = resolver(version);
  fc.assert(
    fc.property(fc.array(layer, { maxLength: 2 }), (layers) => {
      const texts = layers.map((each) => JSON.stringify(each));
      const { values } = resolve(...texts);
      expect(toData(values)).toEqual(toData(resolver(version)(...texts).values));
      values.get("global").set("changed", "by a template");
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("reports the violations of every enabled chart's schema, by their paths from the top", async () => {
  const schema = JSON.stringify({ properties: { port: { type: "integer" } } });
  const files = filesOf({ ...CHART, "values.schema.json": schema, "charts/db/values.schema.json": schema });
  const values = ["{port: a, db: {port: b, enabled: false}, cache: {port: c}}"];
  expect((await new Renderer(files).render({ values })).diagnostics).toMatchObject([
    { code: "schema", valuePath: ["port"] },
    { code: "schema", valuePath: ["cache", "port"] },
  ]);
});

test("a subchart's section that is no map is blamed by its path", async () => {
  const { diagnostics } = await new Renderer(filesOf(CHART)).render({ values: ["cache: false"] });
  expect(diagnostics).toMatchObject([{ code: "values", valuePath: ["cache"] }]);
});
