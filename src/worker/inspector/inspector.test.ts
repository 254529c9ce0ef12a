import { expect, test } from "vitest";
import { Inspector } from "./inspector.ts";

const FILES = {
  "Chart.yaml": "apiVersion: v2\nname: demo\nversion: 1.0.0\n",
  "values.yaml": "size: 1\n",
  "templates/a.yaml": "kind: ConfigMap\nmetadata: {name: a}\ndata: {{ toJson .Values }}",
};
const LINE = { id: "ConfigMap//a", line: 3 };

function open() {
  const inspector = new Inspector();
  const files = new Map(Object.entries(FILES).map(([path, text]) => [path, Buffer.from(text)]));
  inspector.open({ files, packaged: false });
  return inspector;
}

const subject = (side, text) => ({
  side,
  settings: { helmVersion: 4 },
  seed: new Uint8Array(32),
  now: new Date(0),
  values: [{ name: "values.yaml", text }],
});

test("questions about both sides at once are each answered from their own render", async () => {
  const inspector = open();
  const answers = await Promise.all([
    inspector.answer(1, subject("current", "size: 2"), "line", LINE),
    inspector.answer(2, subject("baseline", ""), "line", LINE),
  ]);
  expect(answers.map(({ explanation }) => explanation.values)).toMatchObject([
    [{ layer: "user", preview: "2" }],
    [{ layer: "chart", preview: "1" }],
  ]);
});

test("a value's first destination is the field that is named like it", async () => {
  const inspector = open();
  const template = "kind: A\nargs: --peers={{ .Values.replicaCount }}\nother: 1\nreplicas: {{ .Values.replicaCount }}";
  inspector.update(new Map([["templates/a.yaml", Buffer.from(template)]]));
  const { destinations } = await inspector.answer(1, subject("current", "replicaCount: 2"), "field", ["replicaCount"]);
  expect(destinations.map(({ field }) => field)).toEqual([["replicas"], ["args"]]);
});

test("a line lists the user's values first, and no map beside its entries", async () => {
  const { explanation } = await open().answer(1, subject("current", "zone: {name: x}"), "line", LINE);
  expect(explanation.values.map(({ path }) => path)).toEqual([["zone", "name"], ["size"]]);
});

test("a withdrawn question and a broken file get no answer, and leave the next one unharmed", async () => {
  const inspector = open();
  const withdrawn = inspector.answer(1, subject("current", "size: 2"), "line", LINE);
  inspector.withdraw(1);
  expect(await withdrawn).toBeUndefined();
  expect(await inspector.answer(2, subject("current", "size: ["), "field", ["size"])).toBeUndefined();
  expect((await inspector.answer(3, subject("current", "size: 3"), "line", LINE)).text).toBe('data: {"size":3}');
});

test("a verdict that is withdrawn gives nothing, and the baseline that came with it stands", async () => {
  const inspector = open();
  const baseline = { type: "pinned", values: [{ name: "values.yaml", text: "size: 2" }] };
  const withdrawn = inspector.verdict(1, { ...subject("current", "size: 3"), baseline });
  inspector.withdraw(1);
  expect(await withdrawn).toBeUndefined();
  expect(await inspector.verdict(2, subject("current", "size: 2"))).toMatchObject({ tally: "" });
  expect(await inspector.verdict(3, subject("current", ""))).toMatchObject({ tally: "1 changed" });
});

test("a verdict and a report are given again only while the values, the baseline and the files stay the same", async () => {
  const inspector = open();
  const edited = subject("current", "size: 2");
  const [verdict, report] = [await inspector.verdict(1, edited), await inspector.check(2, edited, [])];
  expect(await inspector.verdict(3, { ...edited })).toBe(verdict);
  expect(await inspector.check(4, { ...edited }, [])).toBe(report);

  const baseline = { type: "pinned", values: edited.values };
  expect(await inspector.verdict(5, { ...edited, baseline })).toMatchObject({ tally: "" });
  const template = "kind: A\nmetadata: {name: a}\nsize: {{ .Values.size }}\n---\nkind: B\nmetadata: {name: b}";
  expect(await inspector.verdict(6, subject("current", "other: 1\nsize: 2"))).toMatchObject({ tally: "1 changed" });
  inspector.update(new Map([["templates/a.yaml", Buffer.from(template)]]));
  expect(await inspector.verdict(7, subject("current", "other: 1\nsize: 2"))).toMatchObject({ tally: "" });
  expect(await inspector.check(8, edited, [])).toMatchObject({ resources: report.resources + 1 });
});
