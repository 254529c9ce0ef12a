import { expect, test } from "vitest";
import { readYaml } from "../yaml/read.ts";
import { workloadsIn } from "./workload.ts";

const workloads = (text) => workloadsIn(readYaml(text));
const TEMPLATE = "template: {spec: {containers: [{name: app}]}}";

test("reads containers, ports and resources", () => {
  const text = `
kind: Deployment
metadata: {name: web}
spec:
  replicas: 0
  template:
    spec:
      initContainers:
        - {name: migrate, image: "db:1"}
        - {name: proxy, image: "envoy:2", restartPolicy: Always}
      containers:
        - name: app
          image: web:3
          ports: [{containerPort: 80, name: http}, {containerPort: 53, protocol: UDP}]
          resources: {requests: {cpu: 0.5}, limits: {memory: 1Gi}}
`;
  expect(workloads(text)).toMatchObject([
    {
      name: "web",
      scale: "0 replicas",
      containers: [
        {
          role: "main",
          image: "web:3",
          ports: [
            { number: "80", name: "http", protocol: "TCP" },
            { number: "53", name: "", protocol: "UDP" },
          ],
          resources: [
            { name: "cpu", request: "0.5", limit: "" },
            { name: "memory", request: "", limit: "1Gi" },
          ],
        },
        { name: "migrate", role: "init" },
        { name: "proxy", role: "sidecar" },
      ],
    },
  ]);
});

test.each([
  [`{kind: Deployment, spec: {${TEMPLATE}}}`, "replicas not set"],
  [`{kind: Rollout, spec: {replicas: 1, ${TEMPLATE}}}`, "1 replica"],
  [`{kind: DaemonSet, spec: {${TEMPLATE}}}`, "1 per node"],
  [`{kind: Job, spec: {completions: 4, parallelism: 2, ${TEMPLATE}}}`, "4 runs"],
  [`{kind: CronJob, spec: {schedule: "0 3 * * *", jobTemplate: {spec: {${TEMPLATE}}}}}`, "0 3 * * *"],
  ["{kind: List, items: [{kind: Service}, {kind: Pod, spec: {containers: []}}]}", "1 pod"],
])("%s runs %s", (text, scale) => {
  expect(workloads(text)).toMatchObject([{ scale }]);
});

test.each(["", "[1]", "{kind: Deployment, spec: 3}", "{kind: List, items: {a: 1}}"])("%j holds no workload", (text) => {
  expect(workloads(text)).toEqual([]);
});
