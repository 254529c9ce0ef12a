import type { ValuePath } from "../../core/diagnostic.ts";
import type { PossibleResource } from "../../engine/destinations.ts";
import { pathName, startsWith } from "../path.ts";
import type { Target } from "./api-shapes.ts";
import type { Finding } from "./shapes.ts";

const MOST_SECTIONS = 3;
const CONTAINER = /^spec\.(?:template\.spec\.containers\.\*\.)?(?:image|resources)\b/;

export const ordered = <T>(items: readonly T[], ...scores: ((item: T) => number)[]): T[] =>
  items.toSorted((a, b) => scores.reduce((difference, score) => difference || score(a) - score(b), 0));

export function firstOfEach<T>(items: readonly T[], keyOf: (item: T) => unknown): T[] {
  const seen = new Set<unknown>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
}

/** Of values that do the same, a chart's plain one has the shortest path: `resources`, not `sidecar.resources`. */
const plainestFirst = (findings: readonly Finding[]): Finding[] =>
  ordered(
    findings,
    ({ isDeclared }) => Number(!isDeclared),
    ({ path }) => Number(path.includes("global")),
    ({ path }) => path.length,
    ({ path }) => path.join().length,
  );

/** Only an image is ever put together from several values. */
const fills = ({ field, as }: Target, keys: RegExp): boolean =>
  (as !== "part" || field.at(-1) === "image") && keys.test(field.map((key) => key ?? "*").join("."));

/** The values of a chart, by the resources that they land in or switch. */
export class Survey {
  readonly findings: readonly Finding[];
  /** The resources that run pods for good, the chart's main one first. */
  readonly workloads: readonly PossibleResource[];
  readonly #byName: ReadonlyMap<string, Finding>;
  readonly #byResource = new Map<PossibleResource, Map<Finding, Target[]>>();
  /** For each top-level key, the index of the first workload that it configures. */
  readonly #ranks = new Map<unknown, number>();

  constructor(findings: readonly Finding[]) {
    this.findings = findings;
    this.#byName = new Map(findings.map((finding) => [pathName(finding.path), finding]));
    for (const finding of findings) {
      for (const target of finding.targets) {
        const known = this.#byResource.get(target.resource) ?? new Map<Finding, Target[]>();
        this.#byResource.set(target.resource, known.set(finding, [...(known.get(finding) ?? []), target]));
      }
    }
    const candidates = this.resourcesOf(/^(?!Job$|Pod$|PersistentVolumeClaim$)/);
    this.workloads = ordered(
      candidates.filter((resource) => this.into(resource, CONTAINER).length > 0),
      ({ isOnByDefault }) => Number(!isOnByDefault),
      ({ prefix }) => prefix.length,
      (resource) => -this.#byResource.get(resource)!.size,
    );
    this.workloads.forEach((workload, rank) => {
      const section = (this.replicasOf(workload) ?? this.into(workload, /\.resources$/)[0])?.path[0];
      if (!this.#ranks.has(section)) this.#ranks.set(section, rank);
    });
  }

  resourcesOf(kind: RegExp): PossibleResource[] {
    return [...this.#byResource.keys()].filter((resource) => kind.test(resource.kind));
  }

  /** The values that fill the matching fields of a resource, plainest first. */
  into(resource: PossibleResource, keys: RegExp): Finding[] {
    const all = [...(this.#byResource.get(resource) ?? [])];
    return plainestFirst(all.filter(([, targets]) => targets.some((each) => fills(each, keys))).map(([each]) => each));
  }

  /** The plainest value in the same section as `finding` that fills a matching field. */
  beside(finding: Finding, keys: RegExp): Finding | undefined {
    const section = finding.path.slice(0, -1);
    const resources = new Set(finding.targets.map(({ resource }) => resource));
    const found = [...resources].flatMap((resource) => this.into(resource, keys));
    return plainestFirst(found).find(({ path }) => startsWith(path, section));
  }

  replicasOf(workload: PossibleResource): Finding | undefined {
    return this.into(workload, /^spec\.replicas$/)[0];
  }

  gatesOf({ gates }: PossibleResource): Finding[] {
    const found = gates.flatMap(
      (gate) => (gate.every((key) => key !== null) && this.#byName.get(pathName(gate))) || [],
    );
    return plainestFirst([...new Set(found)]);
  }

  switchOf(section: ValuePath): Finding | undefined {
    return section.length > 0 ? this.#byName.get(pathName([...section, "enabled"])) : undefined;
  }

  /** Whether the section at `path`, or one above it, is switched off. */
  isOff(path: ValuePath): boolean {
    return path.some((_, depth) => this.switchOf(path.slice(0, depth + 1))?.value === false);
  }

  /** One value for each of the main sections, leaving out those that take more than their own switch to come on. */
  mainOf(findings: readonly (Finding | undefined)[]): Finding[] {
    const reachable = plainestFirst(findings.filter((each) => each !== undefined)).filter(
      ({ path }) => !this.isOff(path.slice(0, -2)),
    );
    const rankOf = ({ path }: Finding) => this.#ranks.get(path[0]) ?? (path.length <= 2 ? -1 : this.workloads.length);
    const isRunning = (finding: Finding) => this.workloads[rankOf(finding)]?.isOnByDefault ?? true;
    const ranked = ordered(
      firstOfEach(reachable, ({ path }) => path[0]),
      rankOf,
    );
    return ranked.filter((each, i) => i === 0 || isRunning(each)).slice(0, MOST_SECTIONS);
  }
}
