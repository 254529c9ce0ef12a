import fc from "fast-check";
import { expect, test } from "vitest";
import { applyDelta } from "../delta.ts";
import { withNewBaseline } from "../handles/sent-baseline.ts";
import { applyManifestDelta } from "../manifest-delta.ts";
import { SAMPLE_CHART, SAMPLE_EDITS } from "./sample.ts";
import { Session } from "./session.ts";

const FILES = {
  "Chart.yaml": "apiVersion: v2\nname: demo\nversion: 1.0.0\n",
  "values.yaml": "maps: {a: 1}\nowner: me\n",
  "templates/secret.yaml": "kind: Secret\nmetadata: {name: fixed}\ndata: {password: {{ randAlpha 9 }} }",
  "templates/maps.yaml": `{{- range $name, $value := .Values.maps }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ $name }} }
data: {value: {{ $value }}, owner: {{ required "no owner" $.Values.owner }} }
{{- end }}`,
};

function chartWith(changedFiles) {
  const entries = Object.entries({ ...FILES, ...changedFiles });
  return { files: new Map(entries.map(([path, text]) => [path, Buffer.from(text)])), packaged: false };
}

async function open(changedFiles = {}) {
  const session = new Session();
  await session.open(chartWith(changedFiles));
  return session;
}

const request = (text, { namespace = "", baseline } = {}) => ({
  settings: {
    releaseName: "",
    namespace,
    kubeVersion: "",
    helmVersion: 4,
    apiVersions: [],
    isUpgrade: false,
    clusterObjects: "",
  },
  seed: new Uint8Array(32),
  now: new Date(0),
  values: [{ name: "values.yaml", text }],
  baseline,
});

test("an edit sends only the part of the document that it changed", async () => {
  const session = await open();
  await session.render(request(""));
  const { update } = await session.render(request("maps: {a: 2}"));
  expect(update.manifests).toEqual({ changed: [expect.objectContaining({ name: "a", text: "2" })] });
  expect(update.diffs.changed).toMatchObject([{ name: "a", status: "changed" }]);
});

test("the sample renders and differs, so that it warms the comparison too", async () => {
  const session = new Session();
  await session.open(SAMPLE_CHART);
  const changes = [];
  for (const edit of SAMPLE_EDITS) {
    const { update } = await session.render(edit);
    changes.push(update.diffs.changed.length + session.screenOfDiffs().diffs.changed.length);
  }
  expect(changes).toEqual([0, 2, 2]);
});

const valuesOf = (text) => [{ name: "values.yaml", text }];
const fieldsIn = (...updates) =>
  updates
    .flatMap(({ diffs }) => diffs.changed)
    .flatMap(({ name, fields }) =>
      fields.filter(({ noise }) => !noise).map(({ label, before, after }) => `${name} ${label}: ${before} → ${after}`),
    );

const BASELINES = [
  { type: "defaults" },
  { type: "pinned", values: valuesOf("maps: {a: 5}") },
  { type: "pinned", values: [], chart: chartWith({ "values.yaml": "maps: {a: 6}\nowner: me" }) },
  { type: "live", values: valuesOf("maps: {a: 7}") },
  { type: "other-helm" },
  { type: "pasted", text: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {value: 8, owner: me}" },
  { type: "pinned", values: valuesOf("owner: null") },
];

test.each([
  [BASELINES[1], ["a data.value: 5 → 2"]],
  [BASELINES[2], ["a data.value: 6 → 2"]],
  [BASELINES[3], ["a data.value: 7 → 2"]],
  [BASELINES[4], []],
  [BASELINES[5], ["a data.value: 8 → 2"]],
])("a $type baseline is sent once, and its generated password is no change", async (baseline, fields) => {
  const session = await open();
  await session.render(request("maps: {a: 3}", { baseline }));
  const { update } = await session.render(request("maps: {a: 2}"));
  expect(fieldsIn(update, session.screenOfDiffs())).toEqual(fields);
});

test("a baseline that does not render says why, and the output goes on", async () => {
  const { update } = await (await open()).render(request("", { baseline: BASELINES.at(-1) }));
  expect(update.baseline).toMatchObject({
    type: "failed",
    diagnostics: [{ message: expect.stringMatching(/no owner/) }],
  });
  expect(update.manifests.changed).toHaveLength(2);
});

test("after any edits, failures and restarts, the page holds what a first render would send", async () => {
  const maps = fc.dictionary(fc.constantFrom("a", "b", "c"), fc.constantFrom(1, 2, null));
  const step = fc.record({
    maps,
    owner: fc.constantFrom("me", "you", null),
    namespace: fc.constantFrom("", "other"),
    restart: fc.boolean(),
    baseline: fc.constantFrom(...BASELINES),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
      let session = await open();
      let [manifests, diffs] = [[], []];
      for (const { restart, namespace, baseline, ...values } of steps) {
        if (restart) session = await open();
        const asked = request(JSON.stringify(values), { namespace, baseline });
        const { update } = await session.render(withNewBaseline(session, asked));
        if (!update) continue;
        manifests = applyManifestDelta(manifests, update.manifests);
        for (const part of [update, session.screenOfDiffs()]) diffs = applyDelta(diffs, part.diffs);
        const fresh = (await (await open()).render(asked)).update;
        expect({ manifests, diffs }).toEqual({ manifests: fresh.manifests.changed, diffs: fresh.diffs.changed });
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("where the defaults fail, the first values that work are the baseline, in a new worker too", async () => {
  const failingDefaults = { "values.yaml": "maps: {a: 1}" };
  const session = await open(failingDefaults);
  expect((await session.render(request(""))).update).toBeUndefined();
  const first = request("owner: me");
  expect((await session.render(first)).update).toMatchObject({
    baseline: { type: "requested" },
    diffs: { changed: [] },
  });

  const next = request("owner: you", { baseline: { type: "defaults", firstWorkingValues: first.values } });
  for (const each of [session, await open(failingDefaults)]) {
    const reply = await each.render(next);
    expect(reply.update.baseline).toEqual({ type: "first-working" });
    expect(fieldsIn(reply.update)).toEqual(["a data.owner: me → you"]);
  }
});

test("an edit that reaches many resources compares the first in view, and on request the screen and the rest", async () => {
  const names = Array.from({ length: 20 }, (_, at) => `map${at + 10}`);
  const defaults = { maps: Object.fromEntries(names.map((name) => [name, 1])), owner: "me" };
  const session = await open({ "values.yaml": JSON.stringify(defaults) });
  let diffs = applyDelta([], (await session.render(request("owner: first"))).update.diffs);
  const owners = () => diffs.map(({ fields }) => fields[0].after);

  const { update } = await session.render({ ...request("owner: second"), top: "ConfigMap//map20" });
  diffs = applyDelta(diffs, update.diffs);
  expect(update.isPartial).toBe(true);
  expect(owners().slice(9, 13)).toEqual(["first", "second", "second", "first"]);

  const screen = session.screenOfDiffs();
  diffs = applyDelta(diffs, screen.diffs);
  expect(screen.isPartial).toBe(true);
  expect(owners().slice(9, 13)).toEqual(["first", "second", "second", "second"]);

  const overtaken = session.restOfDiffs();
  diffs = applyDelta(diffs, (await session.render(request("owner: third"))).update.diffs);
  expect(await overtaken).toBeUndefined();
  diffs = applyDelta(diffs, (await session.restOfDiffs()).diffs);
  expect(owners()).toEqual(names.map(() => "third"));
});

test("hidden diffs all wait for the request, and none outlives a change of masking", async () => {
  const session = await open();
  let diffs = applyDelta([], (await session.render(request("owner: first"))).update.diffs);
  const hidden = (owner, more) => session.render({ ...request(`owner: ${owner}`), ...more, isDiffHidden: true });

  const { update } = await hidden("second");
  expect(update).toMatchObject({ isPartial: true, diffs: { changed: [] } });
  expect(update.touched).not.toEqual([]);
  await hidden("third");
  diffs = applyDelta(diffs, (await session.restOfDiffs()).diffs);
  expect(new Set(diffs.map(({ fields }) => fields[0].after))).toEqual(new Set(["third"]));

  expect((await hidden("fourth", { showsCredentials: true })).update.isPartial).toBe(false);
});
