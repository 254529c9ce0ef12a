import type { PossibleResource } from "../../engine/destinations.ts";
import { startsWith } from "../path.ts";
import type { Group, Meaning } from "../shape.ts";
import { isBlank, isCollection, isMap } from "../value.ts";
import type { Finding } from "./shapes.ts";
import { firstOfEach, ordered, Survey } from "./survey.ts";

type Picks = (Finding | undefined)[];

const MOST_WORKLOADS = 5;
const MOST_SWITCHES = 10;
const MOST_CREDENTIALS = 6;

const SWITCH = /^(?:enabled?|create|deploy|install)$|Enabled$/;
const MODE = /^(?:architecture|kind|mode|deploymentMode)$/;
const IMAGE = /(?:^spec|containers\.\*)\.image$/;
const RESOURCES = /(?:^spec|containers\.\*)\.resources\b/;

const lastKey = ({ path }: Finding): string => String(path.at(-1));
const sectionOf = ({ path }: Finding) => path.slice(0, -1);
const means = (meaning: Meaning) => (finding: Finding) => finding.shape.meaning === meaning;

/** The switch of a workload that is off must be its own, not one that gives another workload a different form. */
function switchFor(survey: Survey, workload: PossibleResource): Finding | undefined {
  const { isOnByDefault } = workload;
  const configures = (gate: Finding) =>
    gate.path.length <= 2 || survey.into(workload, RESOURCES).some(({ path }) => startsWith(path, sectionOf(gate)));
  return survey
    .gatesOf(workload)
    .filter((gate) => gate.value === isOnByDefault && SWITCH.test(lastKey(gate)))
    .find((gate) => (isOnByDefault || configures(gate)) && !survey.isOff(gate.path.slice(0, -2)));
}

function components(survey: Survey): Picks {
  const mode = survey.workloads
    .filter(({ prefix }) => prefix.length === 0)
    .flatMap((workload) => survey.gatesOf(workload))
    .find((gate) => MODE.test(lastKey(gate)) && typeof gate.value === "string");
  const switches = new Set([mode, ...survey.workloads.map((workload) => switchFor(survey, workload))]);
  return [...switches].filter(Boolean).slice(0, MOST_SWITCHES);
}

function images(survey: Survey, workload: PossibleResource): Picks {
  const parts = survey.into(workload, IMAGE);
  const named = parts.filter(
    (each) => means("image")(each) || (!isCollection(each.value) && /(?:image|repository)$/i.test(lastKey(each))),
  );
  // A blank one only overrides another.
  const isSet = ({ value }: Finding) =>
    !isBlank(isMap(value) && value.has("repository") ? value.get("repository") : value);
  const image = named.find(isSet) ?? named[0];
  if (!image || means("image")(image)) return [image];
  return [image, parts.find((each) => means("image-tag")(each) && startsWith(each.path, sectionOf(image)))];
}

function resources(survey: Survey, workload: PossibleResource): Picks {
  const found = survey.into(workload, RESOURCES);
  const replicas = survey.replicasOf(workload);
  const wholes = found.filter(means("resources"));
  const own = wholes.find(({ path }) => replicas && startsWith(path, sectionOf(replicas))) ?? wholes[0];
  return own ? [own] : found.filter((each) => means("cpu")(each) || means("memory")(each)).slice(0, 4);
}

/** For the main resources of a kind, the plainest value that fills a field. */
const leadsOf = (survey: Survey, resources: readonly PossibleResource[], keys: RegExp): Finding[] =>
  survey.mainOf(resources.map((resource) => survey.into(resource, keys)[0]));

function autoscaling(survey: Survey): Picks {
  const [most] = leadsOf(survey, survey.resourcesOf(/^HorizontalPodAutoscaler$/), /^spec\.maxReplicas$/);
  return most ? [survey.switchOf(sectionOf(most)), survey.beside(most, /^spec\.minReplicas$/), most] : [];
}

function ingresses(survey: Survey): Picks {
  const hostsOf = (ingress: PossibleResource) => {
    const found = survey.into(ingress, /^spec\.rules(?:\.\*\.host)?$/);
    return found.find((each) => means("ingress-hosts")(each) || means("host")(each)) ?? found[0];
  };
  return survey
    .mainOf(survey.resourcesOf(/^Ingress$/).map(hostsOf))
    .flatMap((hosts) => [survey.switchOf(sectionOf(hosts)), survey.beside(hosts, /^spec\.ingressClassName$/), hosts]);
}

/** Where a chart has several, those that an Ingress may lead to are the ones that people expose. */
function services(survey: Survey, ingress: Picks): Picks {
  const port = /^spec\.ports\.\*\.port$/;
  const running = survey.resourcesOf(/^Service$/).filter(({ isOnByDefault }) => isOnByDefault);
  const types = running.flatMap((service) => survey.into(service, /^spec\.type$/).slice(0, 1));
  const [first, ...others] = types.length > 0 ? survey.mainOf(types) : leadsOf(survey, running, port).slice(0, 1);
  const exposed = types.filter(({ path }) => ingress.some((pick) => pick?.path[0] === path[0]));
  const leads = exposed.length > 0 ? survey.mainOf([first, ...exposed]) : [first, ...others];
  return leads.flatMap((lead) => [lead, lead && survey.beside(lead, port)]);
}

function storage(survey: Survey): Picks {
  const isClaim = ({ shape }: Finding) =>
    shape.meaning === "storage-size" || shape.properties?.has("volumeClaimTemplate");
  const backends = survey.findings.filter(({ path }) => path.slice(-2).join(".") === "storage.type");
  const claims = survey
    .mainOf(survey.findings.filter(isClaim))
    .flatMap((claim) =>
      means("storage-size")(claim)
        ? [survey.switchOf(sectionOf(claim)), claim, survey.beside(claim, /\.storageClassName$/)]
        : [claim],
    );
  return [survey.mainOf(backends)[0], ...claims];
}

function credentials(survey: Survey): Picks {
  const isInSecret = ({ targets }: Finding) =>
    targets.some(({ resource, as }) => resource.kind === "Secret" && resource.isOnByDefault && as !== "part");
  const inUse = survey.findings.filter(
    (each) =>
      means("credential")(each) &&
      (each.isDeclared || isInSecret(each)) &&
      !each.path.includes("global") &&
      !survey.isOff(each.path),
  );
  return ordered(
    inUse,
    (each) => Number(!isInSecret(each)),
    ({ path }) => path.length,
  ).slice(0, MOST_CREDENTIALS);
}

/** The few values that most people set, from where values land. `findings` are those that have a field. */
export function essentialsOf(findings: readonly Finding[]): Group[] {
  const survey = new Survey(findings);
  const running = survey.workloads.filter(({ isOnByDefault }) => isOnByDefault);
  const main = firstOfEach(running.length > 0 ? running : survey.workloads, ({ file }) => file).slice(
    0,
    MOST_WORKLOADS,
  );
  // Some charts put their workloads together in ways that cannot be followed, and then names must do.
  const ofMain = (meaning: Meaning, picksFor: (workload: PossibleResource) => Picks): Picks =>
    main.length > 0
      ? main.flatMap(picksFor)
      : ordered(
          findings.filter(
            (each) =>
              means(meaning)(each) && each.isDeclared && !each.path.includes("global") && !survey.isOff(each.path),
          ),
          ({ path }) => path.length,
        ).slice(0, 1);
  const ingress = ingresses(survey);
  const groups: [string, Picks][] = [
    ["Components", components(survey)],
    ["Images", ofMain("image", (workload) => images(survey, workload))],
    ["Replicas", [...ofMain("replicas", (workload) => [survey.replicasOf(workload)]), ...autoscaling(survey)]],
    ["Resources", ofMain("resources", (workload) => resources(survey, workload))],
    ["Service", services(survey, ingress)],
    ["Ingress", ingress],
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
