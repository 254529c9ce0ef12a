import { counted } from "../../core/wording.ts";
import type { CrdSummary } from "../comparison/model.ts";
import type { Sentence, VerdictItem } from "./model.ts";
import { itemOf, joined, quoted, say, some, someTexts } from "./sentence.ts";
import { nameOf, type Step, type Upgrade } from "./upgrade.ts";

const isLossy = (crd: CrdSummary): boolean => crd.versionsRemoved.length + crd.fieldsRemoved.length > 0;

function changeOf(step: Step): Sentence {
  const crd = step.diff!.crd!;
  const clause = (verb: string, names: string[]) => (names.length > 0 ? [say`${verb} ${someTexts(names, 2)}`] : []);
  const clauses = [
    ...clause("loses", [...crd.versionsRemoved, ...crd.fieldsRemoved]),
    ...clause("gains", [...crd.versionsAdded, ...crd.fieldsAdded]),
    ...clause("tightens", crd.fieldsTightened),
    ...clause("stores", crd.storage ? [crd.storage.after] : []),
  ];
  return say`CRD ${nameOf(step)} ${clauses.length > 0 ? joined(clauses, "; ") : "changes, with the same versions and fields"}.`;
}

export function crdItems({ steps }: Upgrade): VerdictItem[] {
  const all = steps.filter(({ diff, after }) => diff?.crd && after);
  const applied = all.filter(({ resource }) => resource.manifest.role !== "crd");
  const [added, changed] = [applied.filter(({ before }) => !before), applied.filter(({ before }) => before)];
  const lossy = changed.filter(({ diff }) => isLossy(diff!.crd!));
  const finding = (step: Step) => ({
    subject: nameOf(step),
    sentence: step.before ? changeOf(step) : say`CRD ${nameOf(step)} is new.`,
  });
  const rest = changed.filter((step) => !lossy.includes(step));
  const gained = rest.reduce((sum, { diff }) => sum + diff!.crd!.fieldsAdded.length, 0);
  const skipped = all.filter(({ resource }) => resource.manifest.role === "crd").map(finding);
  const byHand = say`Helm never upgrades the files in ${quoted("crds/")}, so apply these yourself: ${some(skipped.map(({ subject }) => subject))}.`;
  return [
    ...(skipped.length > 0
      ? [
          {
            topic: "crds",
            severity: "warning",
            sentence: byHand,
            details: skipped.map(({ sentence }) => sentence),
          } as const,
        ]
      : []),
    ...itemOf(
      "crds",
      "warning",
      lossy.map(finding),
      (count, names) => say`${count} CRDs lose versions or fields: ${names}.`,
    ),
    ...itemOf("crds", "note", added.map(finding), (count, names) => say`${count} CRDs are new: ${names}.`),
    ...itemOf(
      "crds",
      "note",
      rest.map(finding),
      (count) => say`${count} CRDs change, gaining ${counted(gained, "field")} and losing none.`,
    ),
  ];
}
