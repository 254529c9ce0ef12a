import { describe, expect, test } from "vitest";
import { plainText } from "./model.ts";
import { verdictBetween } from "./testing.ts";

const object = (apiVersion, kind, name, rest = {}, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
  ...rest,
});
const workload = ({ kind = "Deployment", name = "web", container = {}, pod = {}, spec = {}, metadata = {} } = {}) => {
  const containers = [{ name: "c", image: "app:1", ...container }];
  const template = { metadata: { labels: { app: "web" } }, spec: { containers, ...pod } };
  return object(kind === "Job" ? "batch/v1" : "apps/v1", kind, name, { spec: { template, ...spec } }, metadata);
};
const said = (topic, before, after) =>
  verdictBetween(before, after)
    .items.filter((item) => item.topic === topic)
    .map(({ severity, sentence }) => `${severity}: ${plainText(sentence)}`);

test("nothing is said of equal sides", () => {
  expect(verdictBetween([workload()], [workload()])).toMatchObject({ headline: "No changes.", tally: "", items: [] });
});

test("an immutable field leads to its line, with the values", () => {
  const sized = (storage) =>
    workload({
      kind: "StatefulSet",
      spec: { volumeClaimTemplates: [{ metadata: { name: "data" }, spec: { resources: { requests: { storage } } } }] },
    });
  const { headline, items } = verdictBetween([sized("8Gi")], [sized("20Gi")]);
  expect(headline).toBe("The upgrade would be refused.");
  expect(plainText(items[0].sentence)).toBe(
    "spec.volumeClaimTemplates of StatefulSet web is immutable, and resources.requests.storage goes from 8Gi to 20Gi.",
  );
  expect(items[0].sentence[0].place).toEqual({ id: "StatefulSet//web", line: 20 });
});

test("a Job's changed password is refused without being shown", () => {
  const job = (value) => workload({ kind: "Job", container: { env: [{ name: "DB_PASSWORD", value }] } });
  expect(said("immutable", [job("first-one")], [job("second-one")])).toEqual([expect.stringMatching(/•• to ••/)]);
});

describe("restarts", () => {
  const env = [{ name: "A" }, { name: "B" }];
  const restarts = (before, after) => said("restarts", [workload(before)], [workload({ ...before, ...after })]);
  const image = { container: { image: "app:2" } };

  test.each([
    [
      {},
      { container: { image: "app:2", env } },
      "note: Deployment web restarts for changes to its image and environment.",
    ],
    [{ container: { env } }, { container: { env: env.toReversed() } }, "for changes to its order of lists."],
    [{ spec: { strategy: { type: "Recreate" } } }, image, "warning: Deployment web restarts with downtime"],
    [
      { kind: "StatefulSet", spec: { updateStrategy: { type: "OnDelete" } } },
      image,
      "until you delete them (OnDelete)",
    ],
    [{ spec: { paused: true } }, image, "keeps its old pods while it is paused"],
    [{}, { name: "site" }, "Deployment site restarts for changes to its name."],
  ])("%j, then %j", (before, after, text) => expect(restarts(before, after)).toEqual([expect.stringContaining(text)]));

  test.each([
    [{}, { spec: { replicas: 3 } }],
    [{}, { metadata: { labels: { a: "b" } } }],
    [{}, { container: { resources: {}, imagePullPolicy: "IfNotPresent" } }],
    [{ spec: { replicas: 0 } }, image],
    [{ kind: "Job" }, image],
  ])("%j, then %j, is none", (before, after) => expect(restarts(before, after)).toEqual([]));

  test("an operator's pods restart for a new version, and not for any setting", () => {
    const prometheus = (more) =>
      object("monitoring.coreos.com/v1", "Prometheus", "p", { spec: { replicas: 1, version: "v1", ...more } });
    expect(said("restarts", [prometheus()], [prometheus({ version: "v2" })])[0]).toContain("through its operator");
    expect(said("restarts", [prometheus()], [prometheus({ scrapeInterval: "1m" })])).toEqual([]);
  });
});

describe("configuration", () => {
  const config = (data) => object("v1", "ConfigMap", "settings", { data });
  const stale = (user, next = user) =>
    said("stale-config", [config({ a: "1", b: "1" }), user], [config({ a: "2", b: "1" }), next]);
  const reading = (key, more) =>
    workload({
      container: { env: [{ name: "A", valueFrom: { configMapKeyRef: { name: "settings", key } } }], ...more },
    });

  test("that does not restart its user is a warning", () => {
    expect(stale(reading("a"))).toEqual([
      "warning: ConfigMap settings changes, but web does not restart: variables keep their old values until a restart.",
    ]);
    expect(stale(workload({ pod: { volumes: [{ name: "v", configMap: { name: "settings" } }] } }))[0]).toContain(
      "reloads",
    );
  });

  test("is no worry if its user restarts, or reads another key", () => {
    expect(stale(reading("a"), reading("a", { image: "app:2" }))).toEqual([]);
    expect(stale(reading("b"))).toEqual(["note: ConfigMap settings changes, and restarts nothing."]);
  });
});

describe("deletions", () => {
  const claims = [{ metadata: { name: "d" }, spec: { resources: { requests: { storage: "1Gi" } } } }];
  const set = (spec = {}, name = "db") =>
    workload({ kind: "StatefulSet", name, spec: { volumeClaimTemplates: claims, ...spec } });
  const keep = { annotations: { "helm.sh/resource-policy": "keep" } };

  test.each([
    [object("v1", "Service", "a"), /^warning: Service a is deleted\.$/],
    [object("v1", "PersistentVolumeClaim", "a"), /^danger: .* its data with it/],
    [object("v1", "PersistentVolumeClaim", "a", {}, keep), /^note: .* stays in the cluster/],
    [object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "a"), /^danger: .* every object of its kind/],
    [set(), /^warning: .* claims stay behind/],
    [set({ persistentVolumeClaimRetentionPolicy: { whenDeleted: "Delete" } }), /^danger: .* their data/],
  ])("of %j", (resource, text) => expect(said("deleted", [resource], [])).toEqual([expect.stringMatching(text)]));

  test("a rename deletes the old one, and a hook is never deleted", () => {
    expect(said("deleted", [set()], [set({}, "main")])[0]).toContain("main takes its place, and starts empty");
    const hook = object("v1", "Service", "a", {}, { annotations: { "helm.sh/hook": "pre-install" } });
    expect(said("deleted", [hook], [])).toEqual([]);
  });

  test("scaling down loses data only where the claims go too", () => {
    const policy = { persistentVolumeClaimRetentionPolicy: { whenScaled: "Delete" } };
    expect(said("deleted", [set({ replicas: 3, ...policy })], [set(policy)])[0]).toMatch(/^danger: .* loses 2 pods/);
    expect(said("deleted", [set({ replicas: 3 })], [set()])).toEqual([]);
  });
});

test.each([
  ["nginx:1", "docker.io/library/nginx:1", []],
  ["nginx:1", "nginx:2", ["note: Image nginx goes from 1 to 2."]],
  ["ghcr.io/a/b:1", "reg.example.com:5000/a/b:1", ["warning: 1 image moves from ghcr.io to reg.example.com:5000."]],
])("from the image %s to %s", (before, after, expected) => {
  const [was, is] = [before, after].map((image) => [workload({ container: { image } })]);
  expect(said("images", was, is)).toEqual(expected);
});

describe("permissions", () => {
  const rbac = (kind, name, rest, metadata) => object("rbac.authorization.k8s.io/v1", kind, name, rest, metadata);
  const rule = (verbs, resources, more) => ({ apiGroups: [""], verbs, resources, ...more });
  const role = (rules, name = "r", metadata = {}) => rbac("ClusterRole", name, { rules }, metadata);
  const binding = (name = "r", kind = "ClusterRoleBinding") =>
    rbac(kind, name, {
      roleRef: { kind: "ClusterRole", name },
      subjects: [{ kind: "ServiceAccount", name: "app", namespace: "default" }],
    });
  const widened = (before, after) => said("permissions", before, after).filter((text) => text.startsWith("warning"));

  test.each([
    [rule(["get"], ["pods"]), rule(["get", "list"], ["pods"]), "list on pods"],
    [rule(["get"], ["secrets"], { resourceNames: ["a"] }), rule(["get"], ["secrets"]), "get on secrets"],
    [rule(["get"], ["pods"]), rule(["get"], ["*"]), "get on *"],
    [rule(["get"], ["pods"]), rule(["get"], ["pods/log"]), "get on pods/log"],
    [rule(["*"], ["*"]), rule(["get"], ["jobs"], { apiGroups: ["batch"] }), "get on jobs.batch"],
    [rule(["*"], ["*"]), rule(["get"], ["pods"]), undefined],
    [rule(["get"], ["*/scale"]), rule(["get"], ["replicationcontrollers/scale"]), undefined],
    [{ verbs: ["get"], nonResourceURLs: ["/m*"] }, { verbs: ["get"], nonResourceURLs: ["/metrics"] }, undefined],
  ])("%j, then %j", (before, after, gain) => {
    expect(widened([role([before]), binding()], [role([after]), binding()])).toEqual(
      gain ? [`warning: ClusterRole r newly allows ${gain}.`] : [],
    );
  });

  test("a rule that moves between the roles of one account is no gain", () => {
    const [a, b] = [rule(["get"], ["pods"]), rule(["get"], ["nodes"])];
    const release = (one, other) => [role(one), binding(), role(other, "s"), binding("s")];
    expect(widened(release([a, b], []), release([a], [b]))).toEqual([]);
  });

  test("a binding widens by its reach, by a role of the cluster, and through aggregation", () => {
    const reader = role([rule(["get"], ["pods"])]);
    expect(widened([reader, binding("r", "RoleBinding")], [reader, binding()])).toHaveLength(1);
    expect(widened([reader, binding()], [reader, binding("r", "RoleBinding")])).toEqual([]);
    expect(widened([], [binding("cluster-admin")])[0]).toContain("gives app the role cluster-admin across the cluster");
    const whole = [
      rbac("ClusterRole", "r", { aggregationRule: { clusterRoleSelectors: [{ matchLabels: { part: "r" } }] } }),
      binding(),
    ];
    const part = role([rule(["get"], ["secrets"])], "part", { labels: { part: "r" } });
    expect(widened(whole, [...whole, part])).toEqual(["warning: ClusterRole part newly allows get on secrets."]);
  });

  test("an account that is renamed, or no longer made by the chart, gains nothing", () => {
    const reader = role([rule(["get"], ["pods"])]);
    const account = (name) => object("v1", "ServiceAccount", name);
    const rebound = { ...binding(), subjects: [{ kind: "ServiceAccount", name: "next", namespace: "default" }] };
    expect(widened([reader, binding(), account("app")], [reader, rebound, account("next")])).toEqual([]);
    expect(widened([reader, binding(), account("app")], [{ ...reader, aggregationRule: {} }, binding()])).toEqual([]);
    expect(widened([reader, binding()], [reader, rebound])).toHaveLength(1);
  });

  test("a privileged container counts", () => {
    const after = workload({ container: { securityContext: { privileged: true } } });
    expect(widened([workload()], [after])).toEqual(["warning: Deployment web gains a privileged container."]);
  });
});

describe("exposure", () => {
  const service = (type, more) => object("v1", "Service", "s", { spec: { type, ports: [{ port: 80 }], ...more } });
  const fenced = service("LoadBalancer", { loadBalancerSourceRanges: ["192.0.2.0/24"] });
  const ingress = (tls) =>
    object("networking.k8s.io/v1", "Ingress", "i", {
      spec: { tls, rules: [{ host: "a.example", http: { paths: [{}] } }] },
    });
  const secure = ingress([{ hosts: ["a.example"] }]);
  const policy = (...ingress) =>
    object("networking.k8s.io/v1", "NetworkPolicy", "n", { spec: { podSelector: {}, ingress } });
  const onePort = policy({ ports: [{ port: 80 }] });

  test.each([
    [[service("ClusterIP")], [service("LoadBalancer")], "Service s now opens a load balancer on port 80."],
    [[fenced], [service("LoadBalancer")], "Service s now opens a load balancer on port 80."],
    [[], [secure], "Ingress i now serves https://a.example/."],
    [[secure], [ingress()], "Ingress i now serves http://a.example/."],
    [[workload()], [workload({ pod: { hostNetwork: true } })], "Deployment web now uses its node's network."],
    [[onePort], [policy({})], "NetworkPolicy n now admits any port from anywhere."],
    [[workload(), onePort], [workload()], "No network policy of the release shields Deployment web any more."],
  ])("grows, case %#", (before, after, text) => expect(said("exposure", before, after)).toEqual([`warning: ${text}`]));

  test.each([
    [[service("LoadBalancer")], [fenced]],
    [[service("LoadBalancer")], [service("NodePort")]],
    [[ingress()], [secure]],
    [[policy({})], [onePort]],
    [[], [onePort]],
  ])("does not grow, case %#", (before, after) => expect(said("exposure", before, after)).toEqual([]));
});

test("upgrade hooks are named in the order of their weights, changed or not", () => {
  const hook = (name, event, weight = "0") =>
    workload({
      kind: "Job",
      name,
      metadata: { annotations: { "helm.sh/hook": event, "helm.sh/hook-weight": weight } },
    });
  const hooks = [
    hook("a", "post-install, post-upgrade", "5"),
    hook("b", "post-upgrade", "-1"),
    hook("c", "pre-delete"),
  ];
  expect(said("hooks", hooks, [...hooks, workload()])).toEqual(["note: 2 post-upgrade Jobs run: b and a."]);
});

test("totals count replicas", () => {
  const scaled = (replicas) =>
    workload({ spec: { replicas }, container: { resources: { requests: { cpu: "250m" } } } });
  expect(said("totals", [scaled(1)], [scaled(3)])).toEqual(["note: Totals: pods 1 → 3, CPU requests 0.25 → 0.75."]);
});

test("a change to hundreds of resources is still a few short sentences", () => {
  const release = (tag) =>
    Array.from({ length: 200 }, (_, at) =>
      workload({ name: `w${at}`, container: { image: `r${at}${tag}.example/a${at}:${tag}${at}` } }),
    );
  const { items } = verdictBetween(release("a"), release("b"));
  expect(items.map(({ topic, details }) => `${topic} ${details.length}`)).toEqual([
    "images 200",
    "restarts 200",
    "images 200",
  ]);
  for (const { sentence } of items) expect(plainText(sentence).length).toBeLessThan(220);
});
