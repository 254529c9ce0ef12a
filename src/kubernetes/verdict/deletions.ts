import { counted } from "../../core/wording.ts";
import { textAt } from "../object.ts";
import { claimsOf, podsOf } from "../pods.ts";
import type { Resource } from "../resource.ts";
import { scaleOf } from "../scale.ts";
import type { Sentence, VerdictItem } from "./model.ts";
import { type Finding, itemOf, say } from "./sentence.ts";
import { annotationOf, hasDrawnName, isManaged, kindOf, linked, nameOf, titleOf, type Upgrade } from "./upgrade.ts";

type Fate = "data" | "claims" | "deleted" | "kept";

const hasClaims = (resource: Resource): boolean =>
  resource.kind !== "Deployment" && podsOf(resource).some((pods) => claimsOf(pods).length > 0);

const deletesClaims = ({ data }: Resource, when: string): boolean =>
  textAt(data, "spec", "persistentVolumeClaimRetentionPolicy", when) === "Delete";

function lossWith(resource: Resource): [Fate, string] {
  switch (resource.kind) {
    case "PersistentVolumeClaim":
      return ["data", ", and its data with it unless the volume is set to be retained"];
    case "Namespace":
      return ["data", ", with everything in it"];
    case "CustomResourceDefinition":
      return ["data", ", with every object of its kind in the cluster"];
    case "PersistentVolume":
      if (textAt(resource.data, "spec", "persistentVolumeReclaimPolicy") !== "Delete") break;
      return ["data", ", with its data"];
    case "StatefulSet":
      if (!hasClaims(resource)) break;
      if (deletesClaims(resource, "whenDeleted")) return ["data", ", with its volume claims and their data"];
      return ["claims", "; its volume claims stay behind with their data"];
    default:
      if (resource.group.includes(".") && hasClaims(resource))
        return ["claims", "; its operator may delete its volumes"];
  }
  return ["deleted", ""];
}

function scaledDown({ updates, relations }: Upgrade): Finding[] {
  return updates.flatMap((update) => {
    const { before, after } = update;
    if (after.kind !== "StatefulSet" || !deletesClaims(after, "whenScaled") || !hasClaims(before)) return [];
    const [was, is] = [podsOf(before)[0]!, podsOf(after)[0]];
    const lost = scaleOf(was, relations.before).min - (is ? scaleOf(is, relations.after).max : Infinity);
    const subject = titleOf(update, is?.replicas.path);
    return lost > 0
      ? { subject, sentence: say`${subject} loses ${counted(lost, "pod")}, with volume claims and data.` }
      : [];
  });
}

export function deletionItems(upgrade: Upgrade): VerdictItem[] {
  const found: Record<Fate, Finding[]> = { data: scaledDown(upgrade), claims: [], deleted: [], kept: [] };
  for (const step of upgrade.steps) {
    const { before, after } = step;
    if (step.isUpdate || !isManaged(before) || hasDrawnName(step)) continue;
    const subject = say`${kindOf(before)} ${linked(before.name, step)}`;
    const isKept = annotationOf(before, "helm.sh/resource-policy").trim().toLowerCase() === "keep";
    const [fate, loss] = isKept ? (["kept", ""] as const) : lossWith(before);
    const verb = isKept ? "leaves the release but stays in the cluster, as its resource policy asks" : "is deleted";
    const startsEmpty = after && (after.kind === "PersistentVolumeClaim" || hasClaims(after));
    const heir: Sentence = isManaged(after)
      ? say` ${nameOf(step)} takes its place${startsEmpty ? ", and starts empty" : ""}.`
      : [];
    found[fate === "kept" && startsEmpty ? "claims" : fate].push({
      subject,
      sentence: say`${subject} ${verb}${loss}.${heir}`,
    });
  }
  return [
    ...itemOf(
      "deleted",
      "danger",
      found.data,
      (count, names) => say`Data is deleted with ${count} resources: ${names}.`,
    ),
    ...itemOf(
      "deleted",
      "warning",
      found.claims,
      (count, names) => say`${count} resources go, and leave their volumes behind: ${names}.`,
    ),
    ...itemOf("deleted", "warning", found.deleted, (count, names) => say`${count} resources are deleted: ${names}.`),
    ...itemOf(
      "deleted",
      "note",
      found.kept,
      (count, names) => say`${count} resources leave the release but stay in the cluster: ${names}.`,
    ),
  ];
}
