import fc from "fast-check";
import { expect, test } from "vitest";
import { applyDelta } from "./delta.ts";
import { Session } from "./session.ts";

const FILES = {
  "Chart.yaml": "apiVersion: v2\nname: demo\nversion: 1.0.0\n",
  "values.yaml": "maps: {a: 1}\nowner: me\n",
  "templates/secret.yaml": "kind: Secret\nmetadata: {name: fixed}\ndata: {password: {{ randAlpha 9 }} }",
  "templates/maps.yaml": `{{- range $name, $value := .Values.maps }}
---
kind: ConfigMap
metadata: {name: {{ $name }} }
data: {value: {{ $value }}, owner: {{ required "no owner" $.Values.owner }} }
{{- end }}`,
};

async function open(changedFiles = {}) {
  const session = new Session();
  const entries = Object.entries({ ...FILES, ...changedFiles });
  await session.open({ files: new Map(entries.map(([path, text]) => [path, Buffer.from(text)])), packaged: false });
  return session;
}

const request = (text, { namespace = "", firstWorkingValues } = {}) => ({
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
  firstWorkingValues,
});

test("an edit sends only the document that it changed", async () => {
  const session = await open();
  await session.render(request(""));
  const { update } = await session.render(request("maps: {a: 2}"));
  expect(update.manifests).toEqual({ changed: [expect.objectContaining({ name: "a" })] });
  expect(update.diffs.changed).toMatchObject([{ name: "a", status: "changed" }]);
});

test("after any edits, failures and restarts, the page holds what a first render would send", async () => {
  const maps = fc.dictionary(fc.constantFrom("a", "b", "c"), fc.constantFrom(1, 2, null));
  const step = fc.record({
    maps,
    owner: fc.constantFrom("me", "you", null),
    namespace: fc.constantFrom("", "other"),
    restart: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
      let session = await open();
      let [manifests, diffs] = [[], []];
      for (const { restart, namespace, ...values } of steps) {
        if (restart) session = await open();
        const asked = request(JSON.stringify(values), { namespace });
        const { update } = await session.render(asked);
        if (!update) continue;
        manifests = applyDelta(manifests, update.manifests);
        diffs = applyDelta(diffs, update.diffs);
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
  expect((await session.render(first)).update).toMatchObject({ baseline: "requested", diffs: { changed: [] } });

  const next = request("owner: you", { firstWorkingValues: first.values });
  for (const each of [session, await open(failingDefaults)]) {
    const { update } = await each.render(next);
    expect(update.baseline).toBe("first-working");
    expect(update.diffs.changed[0].changes[0].removed).toEqual(["data: {value: 1, owner: me }"]);
  }
});
