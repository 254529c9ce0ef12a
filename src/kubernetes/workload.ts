import { decodeUtf8 } from "../core/bytes.ts";
import type { Data } from "../core/data.ts";
import { fieldAt, keysAt, listAt, textAt } from "./object.ts";

export interface Port {
  name: string;
  number: string;
  protocol: string;
}

/** A request or limit that is not set is empty. */
export interface Resource {
  name: string;
  request: string;
  limit: string;
}

export interface Container {
  name: string;
  role: "main" | "init" | "sidecar";
  image: string;
  ports: Port[];
  resources: Resource[];
}

export interface Workload {
  kind: string;
  name: string;
  /** How many pods run, or when. */
  scale: string;
  containers: Container[];
}

function podSpecOf(object: Data | undefined, kind: string): Data | undefined {
  if (kind === "Pod") return fieldAt(object, "spec");
  if (kind === "CronJob") return fieldAt(object, "spec", "jobTemplate", "spec", "template", "spec");
  return fieldAt(object, "spec", "template", "spec");
}

function scaleOf(object: Data | undefined, kind: string): string {
  const counted = (count: string, noun: string) => `${count} ${noun}${count === "1" ? "" : "s"}`;
  switch (kind) {
    case "Pod":
      return "1 pod";
    case "DaemonSet":
      return "1 per node";
    case "CronJob":
      return textAt(object, "spec", "schedule") || "no schedule";
    case "Job": {
      const [completions, parallelism] = [textAt(object, "spec", "completions"), textAt(object, "spec", "parallelism")];
      // Without completions, a Job is one round of parallel pods.
      return counted(completions || parallelism || "1", "run");
    }
    default: {
      // Charts leave replicas out for an autoscaler to set, so Kubernetes' default of 1 would mislead.
      const replicas = textAt(object, "spec", "replicas");
      return replicas ? counted(replicas, "replica") : "replicas not set";
    }
  }
}

function containerOf(container: Data, role: Container["role"]): Container {
  const resources = fieldAt(container, "resources");
  const names = new Set([...keysAt(resources, "requests"), ...keysAt(resources, "limits")]);
  return {
    name: textAt(container, "name"),
    role,
    image: textAt(container, "image"),
    ports: listAt(container, "ports").map((port) => ({
      name: textAt(port, "name"),
      number: textAt(port, "containerPort"),
      protocol: textAt(port, "protocol") || "TCP",
    })),
    resources: [...names].sort().map((name) => ({
      name: decodeUtf8(name),
      request: textAt(resources, "requests", name),
      limit: textAt(resources, "limits", name),
    })),
  };
}

/** The object if it runs pods, or those of its items that do if it is a list. */
export function workloadsIn(object: Data | undefined): Workload[] {
  const kind = textAt(object, "kind");
  if (kind.endsWith("List")) return listAt(object, "items").flatMap(workloadsIn);
  const pod = podSpecOf(object, kind);
  if (fieldAt(pod, "containers") === undefined) return [];
  const containers = [
    ...listAt(pod, "containers").map((each) => containerOf(each, "main")),
    ...listAt(pod, "initContainers").map((each) =>
      containerOf(each, textAt(each, "restartPolicy") === "Always" ? "sidecar" : "init"),
    ),
  ];
  const name = textAt(object, "metadata", "name") || textAt(object, "metadata", "generateName");
  return [{ kind, name, scale: scaleOf(object, kind), containers }];
}
