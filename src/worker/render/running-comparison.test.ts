import { expect, test } from "vitest";
import { OPTIONS, sideOf } from "../../kubernetes/comparison/testing.ts";
import { RunningComparison } from "./running-comparison.ts";

const config = (name, version, data = {}) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, labels: { "app.kubernetes.io/version": version } },
  data,
});
const before = sideOf(config("quiet", "v1"), config("shown", "v1"));
const compare = (earlier, ...documents) => new RunningComparison(before, sideOf(...documents), OPTIONS, earlier);
const versionsIn = ({ diffs }) => diffs.map(({ fields }) => fields[0].after);

test("a resource that had only noise waits, unless the edit shows nowhere else", async () => {
  const first = compare(undefined, config("quiet", "v2"), config("shown", "v2", { tag: "v2" }));
  const second = compare(first, config("quiet", "v3"), config("shown", "v3", { tag: "v3" }));
  expect(versionsIn(second)).toEqual(["v2", "v3"]);
  await second.finish(() => true);
  expect(versionsIn(second)).toEqual(["v3", "v3"]);
  expect(compare(second, config("quiet", "v3", { a: "b" }), config("shown", "v1")).diffs).toMatchObject([
    { name: "quiet", isOnlyNoise: false },
  ]);
});
