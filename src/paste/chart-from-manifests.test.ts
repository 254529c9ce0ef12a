import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAllDocuments, stringify } from "yaml";
import { Renderer } from "../engine/renderer.ts";
import { readValuesFile } from "../fields/read.ts";
import { chartFromManifests } from "./chart-from-manifests.ts";
import { liftableIn } from "./liftable.ts";
import { readPaste } from "./read.ts";

const decode = (bytes) => new TextDecoder().decode(bytes);
const objectsIn = (text) => parseAllDocuments(text).map((document) => document.toJS());

async function chartOf(pasted, isPicked = ({ isUsual }) => isUsual, namespace?) {
  const text = decode((await readPaste(pasted)).files.get("manifests.yaml"));
  const reading = { opened: text };
  const paths = liftableIn(readValuesFile(text, reading).value)
    .filter(isPicked)
    .map(({ path }) => path);
  const files = chartFromManifests({ name: "shop", text, reading, paths, namespace });
  return { files, objects: objectsIn((await new Renderer(files).render()).manifest) };
}

test("the usual fields become values, and comments stay", async () => {
  const { files } = await chartOf(`apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop-web
spec:
  replicas: 2 # one may fail
  template:
    spec:
      containers:
        - name: app
          image: example.com:5000/web:1.10
          resources:
            limits: {cpu: 1}
`);
  expect(objectsIn(decode(files.get("values.yaml")))).toEqual([
    {
      web: {
        replicas: 2,
        image: { repository: "example.com:5000/web", tag: "1.10" },
        resources: { limits: { cpu: 1 } },
      },
    },
  ]);
  expect(decode(files.get("templates/deployment-shop-web.yaml"))).toContain(
    "replicas: {{ .Values.web.replicas }} # one may fail",
  );
});

test("what a cluster added is dropped from kubectl's JSON", async () => {
  const added = {
    uid: "1",
    resourceVersion: "7",
    creationTimestamp: "2024-01-01T00:00:00Z",
    managedFields: [{ manager: "kubectl" }],
    annotations: { "kubectl.kubernetes.io/last-applied-configuration": '{"a":{"b":1}}\n' },
  };
  const service = (name, spec, more = {}) => ({ apiVersion: "v1", kind: "Service", metadata: { name, ...more }, spec });
  const items = [
    {
      ...service("a", { clusterIP: "10.0.0.1", clusterIPs: ["10.0.0.1"], type: "ClusterIP" }, added),
      status: { loadBalancer: {} },
    },
    service("b", { clusterIP: "None" }, added),
    service("c", { clusterIP: "10.0.0.10" }),
    service("d", { type: "LoadBalancer", ports: [{ port: 80, nodePort: 32538 }] }, { uid: "1" }),
    service("e", { type: "NodePort", ports: [{ port: 80, nodePort: 30080 }] }, { uid: "1" }),
  ];
  const { objects } = await chartOf(JSON.stringify({ apiVersion: "v1", items, kind: "List" }, null, 4));
  expect(objects).toEqual([
    service("a", { type: "ClusterIP" }),
    service("b", { clusterIP: "None" }),
    items[2],
    service("d", { type: "LoadBalancer", ports: [{ port: 80 }] }),
    service("e", items[4].spec),
  ]);
});

test("the objects that a cluster made for others are left out, and the namespace can follow the release", async () => {
  const live = (kind, name, owner?, spec = {}) => {
    const ownerReferences = owner && [{ kind: owner[0], name: owner[1], controller: true }];
    return { apiVersion: "v1", kind, metadata: { name, namespace: "shop", uid: name, ownerReferences }, spec };
  };
  const claims = [{ metadata: { name: "data", creationTimestamp: null }, status: { phase: "Pending" } }];
  const items = [
    live("Pod", "web-5d9c7-x2x4z", ["ReplicaSet", "web-5d9c7"]),
    live("Pod", "db-0", ["StatefulSet", "db"]),
    live("ConfigMap", "kube-root-ca.crt"),
    live("Deployment", "web", ["Shop", "unlisted"]),
    live("StatefulSet", "db", undefined, { volumeClaimTemplates: claims }),
  ];
  const listOf = (some) => stringify({ apiVersion: "v1", items: some, kind: "List" });
  const { objects } = await chartOf(listOf(items), undefined, "shop");
  expect(objects.map(({ metadata, spec }) => [metadata, spec])).toEqual([
    [{ name: "web", namespace: "default" }, {}],
    [{ name: "db", namespace: "default" }, { volumeClaimTemplates: [{ metadata: { name: "data" } }] }],
  ]);

  const token = [{ name: "kube-api-access-x7k2p" }];
  const pod = live("Pod", "db-0", ["StatefulSet", "db"], {
    containers: [{ name: "a", volumeMounts: token }],
    volumes: token,
  });
  expect((await chartOf(listOf([pod]))).objects[0].spec).toEqual({ containers: [{ name: "a" }] });
});

test("a file keeps its bytes, and a paste with nothing to take out is kept once", async () => {
  const text = "\ufeff\r\nkind: ConfigMap\r\napiVersion: v1\r\ndata:\r\n  a: |+\r\n    b\r\n\r\n";
  expect((await readPaste(text, "a.yml")).files).toEqual(new Map([["a.yml", new TextEncoder().encode(text)]]));
  expect([...(await readPaste(text)).files.keys()]).toEqual(["manifests.yaml"]);
});

test("whichever fields are lifted, the chart renders the same object", async () => {
  const pieces = [
    "{{ $labels.job }}",
    "{{{",
    "}}",
    "<no value>",
    "a",
    " ",
    "\n",
    '"',
    "'",
    "é",
    "#",
    ": ",
    "1e3",
    "LIFTED_0",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((parts) => `x${parts.join("")}`);
  const scalar = fc.oneof(text, fc.integer(), fc.boolean());
  const map = (child) =>
    fc.dictionary(fc.constantFrom("image", "name", "a.b", "1st", "value"), child, { noNullPrototype: true });
  const spec = map(fc.oneof(scalar, fc.array(fc.oneof(scalar, map(scalar)), { maxLength: 3 }), map(scalar)));
  const property = fc.asyncProperty(
    spec,
    fc.integer({ min: 1, max: 4 }),
    fc.constantFrom("block", "flow"),
    async (each, stride, style) => {
      const object = { apiVersion: "example.com/v1", kind: "Thing", metadata: { name: "a" }, spec: each, z: 1 };
      const body = style === "flow" ? `spec: ${JSON.stringify(each)}\n` : stringify({ spec: each });
      const pasted = `# Source: a/b.yaml\napiVersion: example.com/v1\nkind: Thing\nmetadata:\n  name: a\n${body}z: 1\n`;
      expect((await chartOf(pasted, (_, at) => at % stride === 0)).objects).toEqual([object]);
    },
  );
  await fc.assert(property, { seed: 9, numRuns: 80 });
});

test.each([
  ["kind: Pod\napiVersion: v1\n---\n\nkind: Pod\n", 5, "it has no apiVersion"],
  ["```\nkind: Pod\napiVersion: v1\n---\nkind: Pod\n  name: a\n```", 6, "invalid YAML"],
])("a fault is named with its line in the paste", async (pasted, line, words) =>
  expect(await readPaste(pasted)).toEqual({ fault: { line, message: expect.stringContaining(words) } }),
);
