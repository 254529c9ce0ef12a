import { describe, expect, test } from "vitest";
import { deployment, object, printing, problemsOf } from "./testing.ts";

const service = (spec = {}, metadata = {}) =>
  object("v1", "Service", "web", {
    metadata,
    spec: { selector: { app: "web" }, ports: [{ name: "http", port: 80, targetPort: "http" }], ...spec },
  });
const servicePort = (targetPort: unknown) => service({ ports: [{ port: 80, targetPort }] });

const ingress = (name: string, port: object, spec = {}, metadata = {}) =>
  object("networking.k8s.io/v1", "Ingress", "web", {
    metadata,
    spec: {
      rules: [
        {
          host: "shop.example.org",
          http: { paths: [{ path: "/", pathType: "Prefix", backend: { service: { name, port } } }] },
        },
      ],
      ...spec,
    },
  });
const routed = (spec: object, metadata = {}) => [
  deployment(),
  service(),
  ingress("web", { number: 80 }, spec, metadata),
];

const budget = (spec: object, name = "web") =>
  object("policy/v1", "PodDisruptionBudget", name, { spec: { selector: { matchLabels: { app: "web" } }, ...spec } });

const autoscaler = (name = "web", spec = {}) =>
  object("autoscaling/v2", "HorizontalPodAutoscaler", "web", {
    spec: { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name }, maxReplicas: 3, ...spec },
  });

const monitor = (port: string, matchLabels = {}) =>
  object("monitoring.coreos.com/v1", "ServiceMonitor", "web", {
    spec: { selector: { matchLabels }, endpoints: [{ port }] },
  });

const hook = (when: string) => ({ annotations: { "helm.sh/hook": when } });
const job = (metadata: object, container = {}, pod = {}) =>
  object("batch/v1", "Job", "setup", {
    metadata,
    spec: {
      template: {
        spec: { restartPolicy: "Never", containers: [{ name: "setup", image: "setup:1", ...container }], ...pod },
      },
    },
  });

const allowing = (verb: string, plural: string) => [
  object("rbac.authorization.k8s.io/v1", "Role", "maker", {
    rules: [{ apiGroups: [""], verbs: [verb], resources: [plural] }],
  }),
  object("rbac.authorization.k8s.io/v1", "RoleBinding", "maker", {
    roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "Role", name: "maker" },
    subjects: [{ kind: "ServiceAccount", name: "default" }],
  }),
];

const secret = (name = "login", metadata = {}) =>
  object("v1", "Secret", name, { metadata, stringData: { password: "x" } });
const reads = (secretKeyRef: object) => ({
  env: [{ name: "A", valueFrom: { secretKeyRef: { name: "login", key: "password", ...secretKeyRef } } }],
});
const reader = (secretKeyRef = {}) => deployment({ container: reads(secretKeyRef) });
const withContainer = (container: object) => [deployment({ container })];
const withEnv = (...entries: string[][]) => withContainer({ env: entries.map(([name, value]) => ({ name, value })) });
const withLimits = (limits: object) => withContainer({ resources: { limits } });
const claimed = (replicas: number, mode: string) => [
  deployment({ replicas, pod: { volumes: [{ name: "data", persistentVolumeClaim: { claimName: "data" } }] } }),
  object("v1", "PersistentVolumeClaim", "data", {
    spec: { accessModes: [mode], resources: { requests: { storage: "1Gi" } } },
  }),
];
const nodePorted = (name: string, nodePort: number) =>
  object("v1", "Service", name, { spec: { type: "NodePort", ports: [{ port: 80, nodePort }] } });
const database = object("postgresql.cnpg.io/v1", "Cluster", "db", { spec: { instances: 2, storage: { size: "1Gi" } } });

const warningsIn = async (objects: object[], clusterObjects?: string) =>
  (await problemsOf({ "templates/all.yaml": printing(...objects) }, { clusterObjects })).filter(
    ({ severity }) => severity === "warning" || severity === "error",
  );

describe("a likely mistake is named, with its field", () => {
  test.each<[rule: string, field: string, says: string, objects: object[]]>([
    [
      "selects-nothing",
      "spec.selector",
      "differs in app",
      [deployment(), service({ selector: { app: "www", team: "shop" } })],
    ],
    ["selects-nothing", "spec.selector", "no endpoints", [deployment({ name: "api" }), service()]],
    [
      "selects-nothing",
      "spec.selector",
      "differs in role",
      [deployment(), service({ selector: { app: "web", role: "leader" } })],
    ],
    [
      "selects-nothing",
      "spec.selector",
      "protects nothing",
      [deployment(), budget({ selector: { matchLabels: { app: "www", team: "shop" } } })],
    ],
    [
      "selects-nothing",
      "spec.selector",
      "nothing is scraped",
      [deployment(), service({}, { labels: { a: "b", c: "d" } }), monitor("http", { a: "b", c: "e" })],
    ],
    ["missing-port", "targetPort", "no port www, only http (8080)", [deployment(), servicePort("www")]],
    ["missing-port", "targetPort", "no port 9090", [deployment(), servicePort(9090)]],
    [
      "missing-port",
      "port.number",
      "no port 8080, only http (80)",
      [deployment(), service(), ingress("web", { number: 8080 })],
    ],
    ["missing-port", "endpoints[0].port", "no port metrics", [deployment(), service(), monitor("metrics")]],
    [
      "missing-reference",
      "service.name",
      "no Service named shop",
      [deployment(), service(), ingress("shop", { number: 80 })],
    ],
    ["missing-reference", "secretKeyRef.name", "will not start", [reader()]],
    ["missing-reference", "secretKeyRef.name", "Did you mean logins?", [reader(), secret("logins")]],
    [
      "missing-reference",
      "secretKeyRef.name",
      "It has one in other",
      [reader(), secret("login", { namespace: "other" })],
    ],
    [
      "missing-reference",
      "secretKeyRef.name",
      "no Secret named login",
      [reader(), job({}, { args: ["--secret=login"] })],
    ],
    [
      "missing-reference",
      "serviceAccountName",
      "no pod will be created",
      [deployment({ pod: { serviceAccountName: "web" } })],
    ],
    ["missing-reference", "scaleTargetRef.name", "nothing is scaled", [deployment(), autoscaler("shop")]],
    ["missing-key", "secretKeyRef.key", "no key passwd", [reader({ key: "passwd" }), secret()]],
    [
      "hook-order",
      "secretKeyRef.name",
      "only after the hook",
      [job(hook("pre-install,pre-upgrade"), reads({})), secret()],
    ],
    ["tls-host", "tls[0].hosts[0]", "shop.example.org", routed({ tls: [{ hosts: ["chart-example.local"] }] })],
    ["node-port-clash", "nodePort", "The Service a", [nodePorted("a", 30080), nodePorted("b", 30080)]],
    [
      "budget-blocks-drain",
      "minAvailable",
      "1 pod available and there is only 1",
      [deployment(), budget({ minAvailable: 1 })],
    ],
    [
      "budget-blocks-drain",
      "minAvailable",
      "2 pods available and there are only 2",
      [deployment({ replicas: 2 }), budget({ minAvailable: "51%" })],
    ],
    [
      "budget-blocks-drain",
      "maxUnavailable",
      "no pod be unavailable",
      [deployment({ replicas: 3 }), budget({ maxUnavailable: "0%" })],
    ],
    [
      "budgets-overlap",
      "spec.selector",
      "two budgets",
      [deployment(), budget({ maxUnavailable: 1 }), budget({ maxUnavailable: 1 }, "b")],
    ],
    ["autoscaler-without-requests", "resources.requests", "requests no cpu", [deployment(), autoscaler()]],
    ["zero-replicas", "spec.replicas", "zero replicas", [deployment({ replicas: 0 })]],
    ["shared-claim", "claimName", "Up to 2 pods", claimed(2, "ReadWriteOnce")],
    ["probe-port", "httpGet.port", "It has http", withContainer({ livenessProbe: { httpGet: { port: "health" } } })],
    ["duplicate-variable", "env[1].name", "A is set twice", withEnv(["A", "x"], ["A", "z"])],
    ["variable-order", "env[0].value", "$(B)", withEnv(["A", "x$(B)"], ["B", "z"])],
    ["invalid-image", "image", "tag is empty", withContainer({ image: "web:" })],
    ["invalid-image", "image", "two tags", withContainer({ image: "example.org/web:1:2" })],
    ["invalid-image", "image", "is empty", withContainer({ image: "/web:1" })],
    ["invalid-image", "image", "lower-case", withContainer({ image: "ghcr.io/Shop/web:1" })],
    ["invalid-image", "image", "scheme", withContainer({ image: "https://ghcr.io/web:1" })],
    ["quantity-unit", "limits.memory", "512Mi", withLimits({ memory: "512m" })],
    ["quantity-unit", "limits.cpu", "500m", withLimits({ cpu: 500 })],
    [
      "root-forbidden",
      "runAsUser",
      "will not start",
      [
        deployment({
          pod: { securityContext: { runAsNonRoot: true } },
          container: { securityContext: { runAsUser: 0 } },
        }),
      ],
    ],
    [
      "port-clash",
      "containerPort",
      "8080/TCP",
      [
        deployment({
          pod: {
            initContainers: [{ name: "b", image: "b:1", restartPolicy: "Always", ports: [{ containerPort: 8080 }] }],
          },
        }),
      ],
    ],
  ])("%s at %s: %s", async (rule, field, says, objects) => {
    const found = await warningsIn(objects);
    expect(found).toMatchObject([{ rule, severity: "warning", message: expect.stringContaining(says) }]);
    expect(found[0]!.resource!.field.slice(-field.length)).toBe(field);
  });
});

describe("no false alarm", () => {
  test.each<[string, object[]]>([
    ["a Service without a selector", [deployment(), service({ selector: undefined })]],
    [
      "a Service for the control plane",
      [deployment(), service({ selector: { component: "etcd" } }, { namespace: "kube-system" })],
    ],
    [
      "a Service for one pod of a StatefulSet",
      [deployment(), service({ selector: { app: "web", "statefulset.kubernetes.io/pod-name": "web-0" } })],
    ],
    [
      "pods that label themselves",
      [deployment(), service({ selector: { app: "web", role: "leader" } }), ...allowing("patch", "pods")],
    ],
    [
      "pods that a controller of the release makes",
      [deployment({ name: "manager" }), service(), ...allowing("create", "pods")],
    ],
    [
      "pods that an operator makes",
      [deployment({ name: "api" }), database, service({ selector: { "cnpg.io/cluster": "db" } })],
    ],
    [
      "a port that only the arguments name",
      [deployment({ container: { args: ["--metrics=:9090"] } }), servicePort(9090)],
    ],
    [
      "a second Service for a port that the program opens by default",
      [deployment(), service(), { ...servicePort(8002), metadata: { name: "console" } }],
    ],
    ["pods that declare no port", [deployment({ container: { ports: undefined } }), servicePort(9090)]],
    ["an action of AWS's load balancer", [ingress("redirect", { name: "use-annotation" })]],
    ["an optional reference", [reader({ optional: true })]],
    ["a Secret of a hook", [reader(), secret("login", hook("pre-install"))]],
    ["a Secret that a Job makes", [reader(), job({}, { args: ["--secret=login"] }), ...allowing("create", "secrets")]],
    [
      "a Secret of a Certificate",
      [reader({ key: "tls.key" }), object("cert-manager.io/v1", "Certificate", "c", { spec: { secretName: "login" } })],
    ],
    ["a Secret that an operator makes", [reader({ name: "db-app" }), database]],
    [
      "a Secret of an unknown secret store",
      [
        reader(),
        object("secrets.hashicorp.com/v1beta1", "VaultStaticSecret", "v", { spec: { destination: { name: "login" } } }),
      ],
    ],
    ["an empty Secret that is filled in later", [reader(), object("v1", "Secret", "login")]],
    [
      "a certificate that an Ingress asks for",
      routed({ tls: [{ secretName: "tls" }] }, { annotations: { "cert-manager.io/cluster-issuer": "a" } }),
    ],
    ["a wildcard certificate", routed({ tls: [{ hosts: ["*.example.org"] }] })],
    ["a pull secret", [deployment({ pod: { imagePullSecrets: [{ name: "registry" }] } })]],
    ["a hook that runs after the install", [job(hook("post-install"), reads({})), secret()]],
    ["a budget with room", [deployment({ replicas: 2 }), budget({ minAvailable: "50%" })]],
    [
      "a budget under an autoscaler's minimum",
      [...withLimits({ cpu: 1 }), autoscaler("web", { minReplicas: 2 }), budget({ minAvailable: 1 })],
    ],
    [
      "zero replicas under KEDA",
      [
        deployment({ replicas: 0 }),
        object("keda.sh/v1alpha1", "ScaledObject", "web", { spec: { scaleTargetRef: { name: "web" } } }),
      ],
    ],
    ["a claim for many nodes", claimed(2, "ReadWriteMany")],
    ["an escaped variable, and a shell's", withEnv(["A", "$$(B) $(date)"], ["B", "$(A)"])],
    [
      "an image with a port and a digest",
      withContainer({ image: `localhost:5000/a/b__c:v1@sha256:${"0".repeat(64)}` }),
    ],
    ["bytes in full", withLimits({ memory: 268435456, cpu: 4 })],
  ])("%s", async (_, objects) => {
    expect(await warningsIn(objects)).toEqual([]);
  });

  test("what the user has said is in the cluster", async () => {
    expect(await warningsIn([reader()], printing(secret()))).toEqual([]);
  });

  test("a Secret that a value names is expected in the cluster, and one named after the release is missed", async () => {
    const name = "{{ .Values.existingSecret | default .Values.fullnameOverride }}";
    const chart = { "templates/all.yaml": printing(reader({ name })) };
    const about = async (values: string) =>
      (await problemsOf(chart, { values: [values] })).filter(({ resource }) =>
        resource?.field.endsWith("secretKeyRef.name"),
      );
    expect(await about("existingSecret: mine")).toMatchObject([{ severity: "advice", rule: "expected-in-cluster" }]);
    expect(await about("fullnameOverride: mine")).toMatchObject([{ severity: "warning", rule: "missing-reference" }]);
  });
});

describe("what a template printed", () => {
  const inConfigMap = async (text: string, values: string) => {
    const template = `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  file: |\n    first\n    ${text}\n`;
    return problemsOf({ "templates/a.yaml": template }, { values: [values] });
  };

  test.each([
    ["scientific-number", "size = {{ .Values.a }}", "a: 1000000"],
    ["printed-nil", 'host = {{ printf "%v" .Values.a }}', "b: 1"],
    ["format-error", 'port = {{ printf "%s" .Values.a }}', "a: 80"],
    ["format-error", 'host = {{ printf "%s" .Values.a }}', "b: 1"],
    ["printed-map", "labels = {{ .Values.a }}", "a: {b: c}"],
    ["credential-in-config-map", "password = {{ .Values.a }}", "a: k8Hq2xLw9"],
  ])("%s from %s", async (rule, text, values) => {
    const found = await inConfigMap(text, values);
    expect(found).toMatchObject([{ rule, resource: { output: { line: 8 } }, location: { line: 8 } }]);
    expect(found[0]!.values[0]!.path[0]).toBe("a");
    expect(found[0]!.message).not.toContain("k8Hq2xLw9");
  });

  test.each(["max = 1e+06", "if err != <nil>", "m := map[a:b]", "password = replace-me-9f2k"])(
    "the chart's own text is left alone: %s",
    async (text) => expect(await inConfigMap(text, "a: 1")).toEqual([]),
  );

  test("a number that Kubernetes reads as one may have an exponent", async () => {
    const chart = {
      "templates/a.yaml": printing(deployment({ pod: { securityContext: { runAsUser: "{{ .Values.a }}" } } })),
    };
    expect(
      (await problemsOf(chart, { values: ["a: 1000000"] })).filter(({ severity }) => severity !== "advice"),
    ).toEqual([]);
  });

  test("a numeric password is found inside base64, and is quoted in no message", async () => {
    const template = printing(
      object("v1", "Secret", "a", { data: { password: "{{ .Values.password | toString | b64enc }}" } }),
    );
    const [found] = await problemsOf({ "templates/a.yaml": template }, { values: ["password: 12345678"] });
    expect(found).toMatchObject({
      rule: "scientific-number",
      fix: { label: "Quote it", to: ["password"], value: "12345678" },
    });
    expect(found!.message).not.toContain("2345");
  });
});

test("a vendored subchart outside its constraint", async () => {
  const chartWith = (version: string) => ({
    "Chart.yaml": "apiVersion: v2\nname: demo\nversion: 0.1.0\ndependencies:\n  - name: db\n    version: 2.x\n",
    "charts/db/Chart.yaml": `apiVersion: v2\nname: db\nversion: ${version}\n`,
  });
  expect(await problemsOf(chartWith("2.4.0"))).toEqual([]);
  expect(await problemsOf(chartWith("3.0.0"))).toMatchObject([
    {
      rule: "subchart-version",
      message: expect.stringContaining("db 3.0.0, outside the constraint 2.x"),
      location: { file: "Chart.yaml" },
    },
  ]);
});

test("advice on requests and tags", async () => {
  const rulesFor = async (container: object) =>
    (await problemsOf({ "templates/a.yaml": printing(deployment({ container })) }))
      .map(({ rule }) => rule)
      .filter((rule) => !rule.startsWith("pod-security"));
  expect(await rulesFor({ image: "web" })).toEqual(["floating-tag", "no-requests"]);
  expect(await rulesFor({ image: "web:latest", resources: { limits: { cpu: 1, memory: "1Gi" } } })).toEqual([
    "floating-tag",
  ]);
  expect(await rulesFor({ image: `web:latest@sha256:${"0".repeat(64)}`, resources: { requests: { cpu: 1 } } })).toEqual(
    ["no-requests"],
  );
});
