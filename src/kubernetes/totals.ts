import { memoized } from "../core/memoized.ts";
import { faultOfImage } from "./image.ts";
import { type Field, listAt, textAt } from "./object.ts";
import { claimsOf, type Container, type Pods, podsOf } from "./pods.ts";
import { parseQuantity } from "./quantity.ts";
import { relationsAmong } from "./relations/relations.ts";
import type { Resource } from "./resource.ts";
import { type Range, scaleOf } from "./scale.ts";

export type Computing = "cpu" | "memory";

export interface Sum {
  /** In cores or bytes. It leaves out the containers in `unrequested`. */
  readonly request: Range;
  /** It leaves out the containers in `unlimited`. */
  readonly limit: Range;
  readonly unrequested: readonly { pods: Pods; containers: readonly Container[] }[];
  readonly unlimited: readonly { pods: Pods; containers: readonly Container[] }[];
}

export interface Demand extends Record<Computing, Sum> {
  readonly pods: Range;
}

export interface ImageUse {
  readonly image: string;
  readonly users: readonly Pods[];
}

export type Share = "standing" | "perNode" | "passing";

/** Like claims, counted: those of a workload's template, or a single one. */
export interface Volume extends Range {
  readonly resource: Resource;
  readonly pods?: Pods;
  /** Of the template. */
  readonly name: string;
  readonly bytes: number | undefined;
}

export interface Totals {
  /** What keeps running, DaemonSets apart. */
  readonly standing: Demand;
  /** What DaemonSets ask of each node. */
  readonly perNode: Demand;
  /** Jobs and tests, if all ran at once. */
  readonly passing: Demand;
  /** What each workload adds to one of those three. */
  readonly parts: readonly { pods: Pods; share: Share; demand: Demand }[];
  readonly volumes: readonly Volume[];
  /** Bytes of volume claims. */
  readonly storage: Range;
  readonly claims: Range;
  /** In alphabetical order. */
  readonly images: readonly ImageUse[];
}

export const coresInWords = (cores: number): string =>
  cores > 0 && cores < 1 ? `${Number((cores * 1000).toFixed(1))}m` : String(Number(cores.toFixed(3)));

const amountAt = ({ data }: Field, ...path: string[]): number | undefined => parseQuantity(textAt(data, ...path));

type Bound = "requests" | "limits";

/** Kubernetes takes the limit for a request that is absent. */
const boundOf = (holder: Field, bound: Bound, name: Computing): number | undefined =>
  amountAt(holder, "resources", bound, name) ?? amountAt(holder, "resources", "limits", name);

/** The most that one pod holds at any time: each init container runs beside the sidecars that came before it. */
function podBound({ spec, containers, isTemplate }: Pods, bound: Bound, name: Computing) {
  const overhead = amountAt(spec, "overhead", name) ?? 0;
  const unset = containers.filter((container) => boundOf(container, bound, name) === undefined);
  // A pod's own limit stands in for its request only where no container asks for anything.
  const ofPod =
    unset.length === containers.length ? boundOf(spec, bound, name) : amountAt(spec, "resources", bound, name);
  if (isTemplate && ofPod !== undefined) return { amount: ofPod + overhead, unset: [] };
  const held = { main: 0, sidecar: 0, init: 0 };
  for (const container of containers) {
    const amount = boundOf(container, bound, name) ?? 0;
    if (container.role === "init") held.init = Math.max(held.init, held.sidecar + amount);
    else held[container.role] += amount;
  }
  return { amount: Math.max(held.main + held.sidecar, held.init) + overhead, unset };
}

const boundsOf = memoized((pods: Pods) => {
  const both = (name: Computing) => ({
    request: podBound(pods, "requests", name),
    limit: podBound(pods, "limits", name),
  });
  return { cpu: both("cpu"), memory: both("memory") };
});

interface Counted extends Range {
  readonly pods: Pods;
}

const sumOver = <Item extends Range>(items: readonly Item[], each: (item: Item) => number): Range => ({
  min: items.reduce((sum, item) => sum + item.min * each(item), 0),
  max: items.reduce((sum, item) => sum + item.max * each(item), 0),
});

function demandOf(counted: readonly Counted[]): Demand {
  const sum = (name: Computing): Sum => {
    const lacking = (bound: "request" | "limit") =>
      counted
        .map(({ pods }) => ({ pods, containers: boundsOf(pods)[name][bound].unset }))
        .filter(({ containers }) => containers.length > 0);
    return {
      request: sumOver(counted, ({ pods }) => boundsOf(pods)[name].request.amount),
      limit: sumOver(counted, ({ pods }) => boundsOf(pods)[name].limit.amount),
      unrequested: lacking("request"),
      unlimited: lacking("limit"),
    };
  };
  return { pods: sumOver(counted, () => 1), cpu: sum("cpu"), memory: sum("memory") };
}

/** With a path, and a tag or digest. */
const isFullImage = (text: string): boolean => /^[^/]+\/.+[:@]/.test(text) && !faultOfImage(text);

/** Each value of a container's flags and variables, with the name that it is given under. */
function settingsOf({ data }: Container): [name: string, value: string][] {
  const words = ["command", "args"].flatMap((key) => listAt(data, key)).map((word) => textAt(word));
  return [
    ...words.map((word, at): [string, string] => {
      const [, flag, value] = /^(-[\w.-]+)=(.*)$/.exec(word) ?? [];
      return [flag ?? words[at - 1] ?? "", value ?? word];
    }),
    ...listAt(data, "env").map((variable): [string, string] => [textAt(variable, "name"), textAt(variable, "value")]),
  ];
}

/** Its own, and those that it is told of, as an operator is of the pods that it makes. */
const imagesIn = memoized(({ containers }: Pods): string[] =>
  containers.flatMap((container) => {
    const passed = settingsOf(container).filter(
      ([name, value]) => (/image$/i.test(name) || /^[\w-]+\.[\w.:-]+\//.test(value)) && isFullImage(value),
    );
    return [container.image, ...passed.map(([, value]) => value)].filter(Boolean);
  }),
);

function imagesOf(all: readonly Pods[]): ImageUse[] {
  const users = new Map<string, Set<Pods>>();
  for (const pods of all)
    for (const image of imagesIn(pods)) users.set(image, (users.get(image) ?? new Set()).add(pods));
  return [...users.keys()].sort().map((image) => ({ image, users: [...users.get(image)!] }));
}

function shareOf({ resource, runs }: Pods): Share {
  if (runs === "to-completion" || resource.manifest.role === "test") return "passing";
  return runs === "per-node" ? "perNode" : "standing";
}

/** What a release asks of a cluster. `namespace` is the release's. */
export function totalsOf(resources: readonly Resource[], namespace: string): Totals {
  const relations = relationsAmong(resources, namespace);
  const all = resources.flatMap(podsOf);
  const counted = all.map((pods) => ({ ...scaleOf(pods, relations), pods }));
  const running = counted.filter(({ max }) => max > 0);
  const demand = (share: Share) => demandOf(running.filter(({ pods }) => shareOf(pods) === share));
  const volumes: Volume[] = [
    ...running.flatMap(({ min, max, pods }) =>
      claimsOf(pods).map(({ name, size }) => ({
        min,
        max,
        resource: pods.resource,
        pods,
        name,
        bytes: amountAt(size),
      })),
    ),
    ...resources
      .filter(({ kind }) => kind === "PersistentVolumeClaim")
      .map((resource) => {
        const bytes = amountAt(resource, "spec", "resources", "requests", "storage");
        return { min: 1, max: 1, resource, name: "", bytes };
      }),
  ];
  return {
    standing: demand("standing"),
    perNode: demand("perNode"),
    passing: demand("passing"),
    parts: counted.map((each) => ({
      pods: each.pods,
      share: shareOf(each.pods),
      demand: demandOf(each.max > 0 ? [each] : []),
    })),
    volumes,
    storage: sumOver(volumes, ({ bytes }) => bytes ?? 0),
    claims: sumOver(volumes, () => 1),
    images: imagesOf(all),
  };
}
