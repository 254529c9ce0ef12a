import { expect, test } from "vitest";
import { joinManifests, manifestsAmong } from "./lone-files.ts";

const entriesOf = (texts) =>
  Object.entries(texts).map(([path, text]) => ({ path, size: text.length, read: async () => Buffer.from(text) }));

test("a folder's manifests are joined in order, without its other files", async () => {
  const pod = "apiVersion: v1\nkind: Pod";
  const texts = {
    "k8s/10.yml": `\ufeff---\r\n${pod}`,
    "k8s/2.yaml": `${pod}\n`,
    "k8s/kustomization.yaml": pod,
    "k8s/.github/ci.yaml": pod,
    "k8s/values.yaml": "a: 1",
  };
  expect(await joinManifests(manifestsAmong(entriesOf(texts)))).toBe(
    `---\n# Source: k8s/2.yaml\n${pod}\n---\n# Source: k8s/10.yml\n${pod}\n`,
  );
  expect(manifestsAmong(entriesOf({ ...texts, "k8s/chart/Chart.yaml": "" }))).toEqual([]);
});
