import fc from "fast-check";
import { expect, test } from "vitest";
import { isImageOf } from "../../kubernetes/image.ts";
import { readValue } from "../read.ts";
import type { Meaning, Shape } from "../shape.ts";
import { fromJson, type Value } from "../value.ts";
import { faultsIn } from "./guide.ts";
import { guideFor } from "./index.ts";
import { scheduleRemarks } from "./schedule.ts";

const read = (yaml: string): Value => readValue(yaml).value ?? null;
const keys = (...names: string[]): Shape => ({ properties: new Map(names.map((name) => [name, {}])) });
const WHOLE = { landing: { field: "Pod.spec", isPart: false } };

const guide = (meaning: Meaning, yaml: string, shape: Shape = WHOLE) =>
  guideFor({ value: read(yaml), chartDefault: undefined, shape: { ...shape, meaning } });

const applied = (meaning: Meaning, yaml: string, label: string, answers: string[], shape?: Shape) =>
  guide(meaning, yaml, shape)!
    .recipes!.find((recipe) => recipe.label === label)!
    .apply(read(yaml), ...answers);

test.each<[Meaning, string, string]>([
  ["cpu", "100M", "Millicores end in m"],
  ["cpu", "0.0005", "steps of 1m"],
  ["memory", "512", "512 is 512 bytes"],
  ["memory", "1GB", "a number and a unit"],
  ["resources", "{requests: {memory: 1Gi}, limits: {memory: 1G}}", "above its limit"],
  ["image-reference", "localhost:5000/web", "Without a tag"],
  ["image-tag", "1.0+build", "A tag is"],
  ["port", "70000", "from 1 to 65535"],
  ["host", "https://example.com", "without a scheme"],
  ["labels", "{team: two words}", "team: A label's value"],
  ["tolerations", "[{effect: NoSchedule}]", "needs the operator Exists"],
  ["tolerations", "[{key: a, operator: Exists, value: b}]", "must be empty"],
  ["probe", "{exec: {command: [a]}, tcpSocket: {port: 1}}", "one check"],
  ["security-context", "{runAsUser: 0, runAsNonRoot: true}", "is root"],
  ["security-context", "{capabilities: {add: [CAP_SYS_ADMIN]}, allowPrivilegeEscalation: false}", "CAP_SYS_ADMIN"],
])("%s objects to %s", (meaning, yaml, words) => {
  expect(guide(meaning, yaml)?.remarks).toEqual([{ text: expect.stringContaining(words), isObjection: true }]);
});

test.each<[Meaning, string]>([
  ["resources", "{requests: {cpu: 100m}, limits: {cpu: 0.1}}"],
  ["memory", "'{{ .Values.size }}'"],
  ["image-reference", "web:latest@sha256:abc"],
  ["port", "0"],
  ["host", "'*.example.com'"],
  ["labels", "{app.kubernetes.io/name: '{{ .Release.Name }}'}"],
])("%s has nothing to say of %s", (meaning, yaml) => expect(guide(meaning, yaml)?.remarks ?? []).toEqual([]));

test.each<[Meaning, string]>([
  ["tolerations", "'- key: a'"],
  ["tolerations", "{}"],
  ["env", "[A=1]"],
  ["env", "{A: {value: 1}}"],
  ["annotations", "[a]"],
  ["resources", "{requests: small}"],
  ["ports", "[80]"],
  ["ingress-hosts", "[{domain: a}]"],
])("%s has no guide as %s", (meaning, yaml) => expect(guide(meaning, yaml)).toBeUndefined());

test("a template that picks keys is offered nothing that it would drop", () => {
  expect(guide("env", "[]", { items: keys("name", "value") })?.recipes?.map(({ label }) => label)).toEqual([
    "Variable",
  ]);
  expect(guide("probe", "{enabled: true, periodSeconds: 5}")?.recipes).toEqual([]);
  expect(guide("security-context", "{}", keys("runAsUser"))?.recipes).toBeUndefined();
});

test("a new host is like the last", () => {
  const items: Shape = { properties: new Map([["name", { meaning: "host" }]]) };
  expect(applied("ingress-hosts", "[{name: a, port: 80}]", "Host", ["b"], { items })).toEqual(
    read("[{name: a, port: 80}, {name: b, port: 80}]"),
  );
});

test("a required node label joins every alternative", () => {
  const affinity = (terms: string) =>
    `{nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [${terms}]}}}`;
  const term = (...names: string[]) =>
    `{matchExpressions: [${names.map((name) => `{key: ${name}, operator: Exists}`).join()}]}`;
  expect(applied("affinity", affinity(`${term("a")}, ${term("b")}`), "Require node label", ["c", ""])).toEqual(
    read(affinity(`${term("a", "c")}, ${term("b", "c")}`)),
  );
});

test("the restricted settings keep what the standard allows, and suit a pod or a container", () => {
  const label = "Apply restricted settings";
  const container = keys("seccompProfile", "allowPrivilegeEscalation");
  const before = "{runAsUser: 0, privileged: true, capabilities: {add: [NET_BIND_SERVICE, SYS_ADMIN]}}";
  expect(applied("security-context", before, label, [], container)).toEqual(
    read(`{privileged: false, capabilities: {add: [NET_BIND_SERVICE], drop: [ALL]}, runAsNonRoot: true,
      seccompProfile: {type: RuntimeDefault}, allowPrivilegeEscalation: false}`),
  );
  expect(applied("security-context", "{seccompProfile: {type: Localhost}}", label, [], keys("seccompProfile"))).toEqual(
    read("{seccompProfile: {type: Localhost}, runAsNonRoot: true}"),
  );
});

test("an image belongs to a repository only by whole segments", () => {
  const references = ["quay.io:443/team/web:1", "team/web@sha256:a", "myteam/web:1", "team/web-ui:1"];
  expect(references.map((each) => isImageOf("team/web", each))).toEqual([true, true, false, false]);
});

test.each([
  ["@weekly", "only on Sunday", false],
  ["*/5 * * jul wed", "Every 5 minutes", false],
  ["61 * * * *", "minutes from 0 to 59", true],
  ["0 0 L * *", "cannot have L", true],
  ["0 0 * * 7", "from 0 (Sunday) to 6", true],
  ["TZ=UTC 0 0 * * *", "timeZone", true],
])("the schedule %s", (schedule, words, isObjection) => {
  expect(scheduleRemarks(schedule, true)).toEqual([{ text: expect.stringContaining(words), isObjection }]);
});

test("no value makes a guide or its recipes throw", () => {
  const key = fc.constantFrom("requests", "limits", "cpu", "httpGet", "exec", "key", "nodeAffinity", "capabilities");
  const meaning = fc.constantFrom<Meaning>("resources", "probe", "tolerations", "affinity", "security-context", "env");
  const value = fc.anything({ key, values: [fc.string(), fc.integer(), fc.boolean(), fc.constant(null)] });
  fc.assert(
    fc.property(meaning, value, (meant, json) => {
      const subject = fromJson(json as never);
      const shape = { ...keys("seccompProfile", "allowPrivilegeEscalation"), meaning: meant };
      for (const { inputs, apply } of guideFor({ value: subject, chartDefault: undefined, shape })?.recipes ?? [])
        expect(apply(subject, ...inputs.map(() => "a"))).not.toEqual(null);
    }),
    { seed: 1, numRuns: 500 },
  );
});

// The verdicts are those of kube-apiserver 1.34.
test.each<[Meaning, string, string[], boolean]>([
  ["tolerations", "Toleration", ["", "web", "NoSchedule"], false],
  ["tolerations", "Toleration", ["", "", "NoSchedule"], true],
  ["volumes", "Host path", ["web", "/x/../y"], false],
  ["volumes", "CSI", ["web", "a".repeat(64)], false],
  ["volumes", "CSI", ["web", "Web"], true],
])("%s: that %s takes %j is %s", (meaning, label, answers, isAccepted) => {
  const recipe = guide(meaning, "[]")!.recipes!.find((each) => each.label === label)!;
  expect(faultsIn(recipe, answers).some(Boolean)).toBe(!isAccepted);
});

test("certificates and claims are known by their keys, and a claim is not offered beside other storage", () => {
  const recipeOf = (yaml: string, shape: Shape) =>
    guideFor({ value: read(yaml), chartDefault: undefined, shape })?.recipes?.[0];
  expect(recipeOf("[]", { items: keys("hosts", "secretName") })!.apply([], "a.com, b.com", "tls")).toEqual(
    read("[{secretName: tls, hosts: [a.com, b.com]}]"),
  );
  expect(recipeOf("{}", keys("volumeClaimTemplate"))!.apply(null, "5Gi", "")).toEqual(
    read("volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}}"),
  );
  expect(recipeOf("emptyDir: {}", keys("volumeClaimTemplate"))).toBeUndefined();
});
