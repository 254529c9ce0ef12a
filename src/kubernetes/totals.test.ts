import { expect, test } from "vitest";
import { objectOf, resourcesFrom, workloadOf } from "./testing.ts";
import { totalsOf } from "./totals.ts";

const totals = (...documents) => totalsOf(resourcesFrom(...documents), "default");
const cpu = (request, limit, rest) => ({ resources: { requests: { cpu: request }, limits: { cpu: limit } }, ...rest });
const SIDECAR = { restartPolicy: "Always" };
const GIBIBYTE = 1024 ** 3;

// The amounts are those that kube-apiserver 1.34 charges to a ResourceQuota.
test.each([
  [
    {
      containers: [cpu("100m", "200m"), cpu(undefined, "900m")],
      initContainers: [cpu("400m", "700m", SIDECAR), cpu("900m", "1100m"), cpu("800m", "800m")],
    },
    1.4,
    1.8,
  ],
  [{ containers: [cpu("300m", "300m")], initContainers: [{}, cpu("300m", "400m"), SIDECAR], ...cpu(8, 9) }, 8, 9],
])("the pod %j requests %d cores and is limited to %d", (spec, request, limit) => {
  const { cpu: sum } = totals(objectOf("v1", "Pod", "a", spec)).standing;
  expect(sum.request.max).toBeCloseTo(request);
  expect(sum.limit.max).toBeCloseTo(limit);
});

test("an init container runs beside the sidecars before it, and not those after", () => {
  const request = (...initContainers) =>
    totals(objectOf("v1", "Pod", "a", { containers: [cpu(1)], initContainers })).standing.cpu.request.max;
  expect([request(cpu(2, 2, SIDECAR), cpu(5)), request(cpu(5), cpu(2, 2, SIDECAR))]).toEqual([7, 5]);
});

test("counts replicas, an autoscaler's range and shards, and keeps DaemonSets and Jobs apart", () => {
  const pod = { containers: [cpu(1)] };
  const scaleTargetRef = { kind: "Deployment", name: "web" };
  const { standing, perNode, passing } = totals(
    workloadOf("Deployment", "web", pod, { replicas: 50 }),
    objectOf("autoscaling/v2", "HorizontalPodAutoscaler", "web", { scaleTargetRef, minReplicas: 2, maxReplicas: 5 }),
    workloadOf("Deployment", "off", pod, { replicas: 0 }),
    objectOf("monitoring.coreos.com/v1", "Prometheus", "p", { replicas: 2, shards: 3, ...cpu(10) }),
    workloadOf("DaemonSet", "agent", pod),
    workloadOf("Job", "batch", pod, { parallelism: 4, completions: 3 }),
  );
  expect([standing.pods, standing.cpu.request, perNode.cpu.request, passing.cpu.request]).toEqual([
    { min: 8, max: 11 },
    { min: 62, max: 65 },
    { min: 1, max: 1 },
    { min: 3, max: 3 },
  ]);
});

test("names the containers that have no request", () => {
  const containers = [cpu(1, undefined, { name: "asks" }), { name: "silent" }];
  const { cpu: sum } = totals(workloadOf("Deployment", "web", { containers })).standing;
  expect(sum.unrequested).toMatchObject([{ containers: [{ name: "silent" }] }]);
  expect(sum.unlimited).toMatchObject([{ containers: [{ name: "asks" }, { name: "silent" }] }]);
});

test("counts a claim template for each replica, a claim once, and each image once", () => {
  const claim = { resources: { requests: { storage: "2Gi" } } };
  const { storage, images } = totals(
    workloadOf(
      "StatefulSet",
      "db",
      { initContainers: [{ image: "db:1" }] },
      { replicas: 3, volumeClaimTemplates: [{ spec: claim }] },
    ),
    workloadOf("Job", "backup"),
    objectOf("v1", "PersistentVolumeClaim", "shared", claim),
  );
  expect(storage).toEqual({ min: 8 * GIBIBYTE, max: 8 * GIBIBYTE });
  expect(images.map(({ image, users }) => [image, users.length])).toEqual([
    ["backup:1", 1],
    ["db:1", 1],
  ]);
});

test("lists the images that an operator is told to run", () => {
  const args = [
    "--reloader=quay.io/a/reloader:v1",
    "--url=https://a.io/b:c",
    "--listen=db.svc:5432",
    "--from=quay.io/a",
  ];
  const containers = [
    {
      image: "operator:1",
      command: ["run", "--engine-image", "a/engine:3", "a/b:c"],
      args,
      env: [{ name: "AGENT", value: "ghcr.io/a/agent:2" }],
    },
  ];
  const { images } = totals(workloadOf("Deployment", "operator", { containers }));
  expect(images.map(({ image }) => image)).toEqual([
    "a/engine:3",
    "ghcr.io/a/agent:2",
    "operator:1",
    "quay.io/a/reloader:v1",
  ]);
});
