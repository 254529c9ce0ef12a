import fc from "fast-check";
import { expect, test } from "vitest";
import { misspellingTest } from "./fuzzy.ts";
import { resolveNodes } from "./nodes.ts";
import { searchNodes } from "./search.ts";
import { treeOf } from "./testing.ts";

const values = `server:
  # How long samples are kept
  retention: 10d
  podDisruptionBudget: {}
  pullPolicy: IfNotPresent
  port: 80
  sort: up
`;
const root = resolveNodes(treeOf({ values }), [], 0);

test.each([
  ["retnetion", "server.retention"],
  ["sever.retention", "server.retention"],
  ["servret", "server.retention"],
  ["pdb", "server.podDisruptionBudget"],
  ["smaples kept", "server.retention"],
  ["ifnotpresant", "server.pullPolicy"],
])("%s is taken for %s", (query, name) => {
  const { nodes, isFuzzy } = searchNodes(root, query);
  expect([nodes[0]?.name, isFuzzy]).toEqual([name, true]);
});

test("a word that is there as typed brings no guesses", () => {
  expect(searchNodes(root, "port").nodes.map(({ name }) => name)).toEqual(["server.port"]);
});

test("any one slip in a word is forgiven", () => {
  const slip = fc.tuple(fc.string({ minLength: 5, maxLength: 20 }), fc.nat(), fc.string({ maxLength: 1 }), fc.nat(2));
  const isForgiven = ([word, place, letter, kind]: [string, number, string, number]) => {
    const at = place % (word.length - 1);
    const middle = [letter + word[at + 1], letter + word.slice(at, at + 2), `${word[at + 1]}${word[at]}`][kind];
    return misspellingTest(word.slice(0, at) + middle + word.slice(at + 2))(`a ${word} b`);
  };
  expect(fc.check(fc.property(slip, isForgiven), { seed: 1, numRuns: 500 }).counterexample).toBeNull();
});

const stack = resolveNodes(
  treeOf({
    values: `rules: {PrometheusRemoteStorageFailures: true, PrometheusRejectedResources: true}
grafana:
  admin: {passwordKey: a}
  adminPassword: b
  policy:
    # Lets traffic reach Grafana
    ingress: true
  ingress: {enabled: false}
prometheus-exporter: {resources: {}}
prometheus:
  prometheusSpec:
    resources: {}
    storageSpec: {}
    #  storageClassName: gluster
`,
  }),
  [],
  0,
);

test.each([
  ["prometheus storage", "prometheus.prometheusSpec.storageSpec"],
  ["resources prometheus", "prometheus.prometheusSpec.resources"],
  ["grafana password", "grafana.adminPassword"],
  ["grafana ingress", "grafana.ingress"],
  ["storageClass", "prometheus.prometheusSpec.storageSpec"],
  ["--set grafana.ingress.enabled=true", "grafana.ingress.enabled"],
  ["$.Values.grafana.admin", "grafana.admin"],
])("the best match of %s is %s", (query, name) => expect(searchNodes(stack, query).nodes[0]?.name).toBe(name));
