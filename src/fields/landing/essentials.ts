import type { ValuePath } from "../../core/diagnostic.ts";
import type { PathPattern, PossibleResource } from "../../engine/destinations.ts";
import { pathName, startsWith } from "../path.ts";
import type { Group, Meaning } from "../shape.ts";
import { isBlank, isMap } from "../value.ts";
import type { Target } from "./api-shapes.ts";
import type { Finding } from "./shapes.ts";

const MOST_WORKLOADS = 5;
const MOST_SWITCHES = 10;
const MOST_SECTIONS = 3;
const MOST_CREDENTIALS = 6;

const SWITCH = /^(?:enabled?|create|deploy|install)$|Enabled$/;
const MODE = /^(?:architecture|kind|mode|deploymentMode)$/;
const CONTAINER = /^spec\.(?:template\.spec\.containers\.\*\.)?(?:image|resources)\b/;

const keysOf = (field: PathPattern): string => field.map((key) => key ?? "*").join(".");
const lastKey = ({ path }: Finding): string => String(path.at(-1));
const isWhole = ({ as }: Target): boolean => as !== "part";
const means = (meaning: Meaning) => (finding: Finding) => finding.shape.meaning === meaning;

const ordered = <T>(items: readonly T[], ...scores: ((item: T) => number)[]): T[] =>
  items.toSorted((a, b) => scores.reduce((difference, score) => difference || score(a) - score(b), 0));

/** Of values that do the same, a chart's plain one has the shortest path: `resources`, not `sidecar.resources`. */
const plainestFirst = (findings: readonly Finding[]): Finding[] =>
  ordered(
    findings,
    ({ isDeclared }) => Number(!isDeclared),
    ({ path }) => path.length,
    ({ path }) => pathName(path).length,
  );

const firstOfEach = <T>(items: readonly T[], keyOf: (item: T) => unknown): T[] => {
  const seen = new Set<unknown>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
};

/** The values of a chart, by the resources that they land in or switch. */
class Survey {
  readonly findings: readonly Finding[];
  /** Those that run pods for good, the chart's main one first. */
  readonly workloads: readonly PossibleResource[];
  readonly #byName: ReadonlyMap<string, Finding>;
  readonly #landings = new Map<PossibleResource, { finding: Finding; target: Target }[]>();
  readonly #sectionRanks = new Map<unknown, number>();

  constructor(findings: readonly Finding[]) {
    this.findings = findings.filter(({ path }) => !path.includes("global"));
    this.#byName = new Map(findings.map((finding) => [pathName(finding.path), finding]));
    for (const finding of this.findings) {
      for (const target of finding.targets) {
        if (!this.#landings.has(target.resource)) this.#landings.set(target.resource, []);
        this.#landings.get(target.resource)!.push({ finding, target });
      }
    }
    const runsPods = (resource: PossibleResource) =>
      !/^(?:Job|Pod|PersistentVolumeClaim)$/.test(resource.kind) && this.into(resource, CONTAINER).length > 0;
    this.workloads = ordered(
      [...this.#landings.keys()].filter(runsPods),
      ({ isOnByDefault }) => Number(!isOnByDefault),
      ({ prefix }) => prefix.length,
      (resource) => -this.#landings.get(resource)!.length,
    );
    this.workloads.forEach((workload, rank) => {
      const section = (this.into(workload, /^spec\.replicas$/)[0] ?? this.into(workload, /\.resources$/)[0])?.path[0];
      if (!this.#sectionRanks.has(section)) this.#sectionRanks.set(section, rank);
    });
  }

  /** The values that land in matching fields, plainest first. */
  into(resource: PossibleResource, field: RegExp, accepts: (target: Target) => boolean = () => true): Finding[] {
    const landings = this.#landings.get(resource) ?? [];
    const matching = landings.filter(({ target }) => accepts(target) && field.test(keysOf(target.field)));
    return plainestFirst([...new Set(matching.map(({ finding }) => finding))]);
  }

  at(path: ValuePath): Finding | undefined {
    return this.#byName.get(pathName(path));
  }

  gatesOf({ gates }: PossibleResource): Finding[] {
    return [...new Set(gates.flatMap((gate) => (gate.every((key) => key !== null) && this.at(gate)) || []))];
  }

  switchesOf(resource: PossibleResource): Finding[] {
    return this.gatesOf(resource).filter((gate) => typeof gate.value === "boolean" && SWITCH.test(lastKey(gate)));
  }

  /** Whether the section at `path`, or one above it, is switched off. */
  isOff(path: ValuePath): boolean {
    return path.some((_, depth) => this.at([...path.slice(0, depth + 1), "enabled"])?.value === false);
  }

  /** One value for each of the main sections, leaving out those that take more than their own switch to come on. */
  mainOf(findings: readonly Finding[]): Finding[] {
    const reachable = plainestFirst(findings).filter(({ path }) => !this.isOff(path.slice(0, -2)));
    const rankOf = ({ path }: Finding) =>
      this.#sectionRanks.get(path[0]) ?? (path.length <= 2 ? -1 : this.workloads.length);
    const ranked = ordered(
      firstOfEach(reachable, ({ path }) => path[0]),
      rankOf,
    );
    const isRunning = (finding: Finding) => this.workloads[rankOf(finding)]?.isOnByDefault ?? true;
    return ranked.filter((each, i) => i === 0 || isRunning(each)).slice(0, MOST_SECTIONS);
  }

  /** Each resource of a kind, by the value that `leadOf` picks for it. */
  mainResources(kind: RegExp, leadOf: (resource: PossibleResource) => Finding | undefined) {
    const resources = [...this.#landings.keys()].filter((resource) => kind.test(resource.kind));
    const leads = new Map(resources.toReversed().map((resource) => [leadOf(resource), resource]));
    const main = this.mainOf([...leads.keys()].filter((lead) => lead !== undefined).reverse());
    return main.map((lead) => ({ lead, resource: leads.get(lead)! }));
  }
}

type Picks = (Finding | undefined)[];

function components(survey: Survey): Picks {
  const modes = survey.workloads
    .filter(({ isOnByDefault }) => isOnByDefault)
    .flatMap((workload) => survey.gatesOf(workload))
    .filter((gate) => MODE.test(lastKey(gate)) && typeof gate.value === "string" && !isBlank(gate.value));
  const switches = survey.workloads
    .flatMap((workload) => {
      const all = plainestFirst(survey.switchesOf(workload));
      const off = all.filter(({ value }) => value === false);
      return workload.isOnByDefault ? all.filter(({ value }) => value).slice(0, 1) : off.length === 1 ? off : [];
    })
    .filter(({ path }) => !survey.isOff(path.slice(0, -2)));
  return [...new Set([...modes.slice(0, 1), ...switches])].slice(0, MOST_SWITCHES);
}

function images(survey: Survey, workload: PossibleResource): Picks {
  const parts = survey.into(workload, /(?:^spec|containers\.\*)\.image$/);
  const named = parts.filter((each) => means("image")(each) || /(?:image|repository)$/i.test(lastKey(each)));
  // A blank one only overrides another.
  const image =
    named.find(({ value }) => !isBlank(isMap(value) ? (value.get("repository") ?? value) : value)) ?? named[0];
  if (!image || means("image")(image)) return [image];
  const section = image.path.slice(0, -1);
  return [image, parts.find((each) => means("image-tag")(each) && startsWith(each.path, section))];
}

function resources(survey: Survey, workload: PossibleResource): Picks {
  const found = survey.into(workload, /(?:^spec|containers\.\*)\.resources\b/, isWhole);
  const whole = found.find(means("resources"));
  return whole ? [whole] : found.filter((each) => means("cpu")(each) || means("memory")(each)).slice(0, 4);
}

function autoscaling(survey: Survey): Picks {
  const leadOf = (scaler: PossibleResource) => survey.into(scaler, /^spec\.maxReplicas$/)[0];
  return survey
    .mainResources(/^HorizontalPodAutoscaler$/, leadOf)
    .slice(0, 1)
    .flatMap(({ lead, resource }) => [ownSwitch(survey, lead), survey.into(resource, /^spec\.minReplicas$/)[0], lead]);
}

/** That of the section that a value is in. */
const ownSwitch = (survey: Survey, { path }: Finding): Finding | undefined =>
  path.length > 1 ? survey.at([...path.slice(0, -1), "enabled"]) : undefined;

function services(survey: Survey): Picks {
  const portsOf = (service: PossibleResource) => survey.into(service, /^spec\.ports\.\*\.port$/, isWhole);
  const leadOf = (service: PossibleResource) =>
    service.isOnByDefault ? (survey.into(service, /^spec\.type$/, isWhole)[0] ?? portsOf(service)[0]) : undefined;
  return survey.mainResources(/^Service$/, leadOf).flatMap(({ lead, resource }) => {
    const ports = portsOf(resource);
    return [
      lead,
      ports.find(({ path }) => startsWith(path, lead.path.slice(0, -1))) ??
        ports.find(({ path }) => path[0] === lead.path[0]),
    ];
  });
}

function ingresses(survey: Survey): Picks {
  const hostsOf = (ingress: PossibleResource) => {
    const found = survey.into(ingress, /^spec\.rules(?:\.\*\.host)?$/);
    return found.find((each) => means("ingress-hosts")(each) || means("host")(each)) ?? found[0];
  };
  return survey
    .mainResources(/^Ingress$/, hostsOf)
    .flatMap(({ lead, resource }) => [
      ownSwitch(survey, lead) ?? survey.switchesOf(resource).at(-1),
      survey.into(resource, /^spec\.ingressClassName$/)[0],
      lead,
    ]);
}

function storage(survey: Survey): Picks {
  const isClaim = ({ targets, shape }: Finding) =>
    targets.length > 0 && (shape.meaning === "storage-size" || shape.properties?.has("volumeClaimTemplate"));
  const backends = survey.findings.filter(({ path }) => /(?:^|\.)storage\.type$/.test(pathName(path)));
  const claims = survey.mainOf(survey.findings.filter(isClaim)).flatMap((claim) => {
    if (!means("storage-size")(claim)) return [claim];
    const classes = claim.targets.flatMap(({ resource }) => survey.into(resource, /\.storageClassName$/));
    return [ownSwitch(survey, claim), claim, classes.find(({ path }) => startsWith(path, claim.path.slice(0, -1)))];
  });
  return [...survey.mainOf(backends).slice(0, 1), ...claims];
}

function credentials(survey: Survey): Picks {
  const isInSecret = ({ targets }: Finding) =>
    targets.some((each) => each.resource.kind === "Secret" && each.resource.isOnByDefault && isWhole(each));
  const inUse = survey.findings.filter(
    (each) => means("credential")(each) && !survey.isOff(each.path) && (each.isDeclared || isInSecret(each)),
  );
  return ordered(plainestFirst(inUse), (each) => Number(!isInSecret(each))).slice(0, MOST_CREDENTIALS);
}

/** The few values that most people set, from where values land. `findings` are those that have a field. */
export function essentialsOf(findings: readonly Finding[]): Group[] {
  const survey = new Survey(findings);
  const running = survey.workloads.filter(({ isOnByDefault }) => isOnByDefault);
  const main = firstOfEach(running.length > 0 ? running : survey.workloads, ({ file }) => file).slice(
    0,
    MOST_WORKLOADS,
  );
  const replicas = main.map((workload) => survey.into(workload, /^spec\.replicas$/, isWhole)[0]);
  const groups: [string, Picks][] = [
    ["Components", components(survey)],
    ["Images", main.flatMap((workload) => images(survey, workload))],
    ["Replicas", [...replicas, ...autoscaling(survey)]],
    ["Resources", main.flatMap((workload) => resources(survey, workload))],
    ["Service", services(survey)],
    ["Ingress", ingresses(survey)],
    ["Storage", storage(survey)],
    ["Credentials", credentials(survey)],
  ];
  const seen = new Set<Finding | undefined>([undefined]);
  return groups
    .map(([title, picks]) => ({
      title,
      paths: picks.filter((pick) => seen.size < seen.add(pick).size).map((pick) => pick!.path),
    }))
    .filter(({ paths }) => paths.length > 0);
}
