import { counted } from "../../core/wording.ts";
import { maskText } from "../../credentials/mask.ts";
import { compareSides } from "../comparison/compare-sides.ts";
import type { CompareOptions, ResourceDiff, Side } from "../comparison/model.ts";
import { configItems } from "./config.ts";
import { crdItems } from "./crds.ts";
import { deletionItems } from "./deletions.ts";
import { exposureItems } from "./exposure.ts";
import { hookItems } from "./hooks.ts";
import { imageItems } from "./images.ts";
import { invalidItems } from "./invalid.ts";
import type { Sentence, Severity, Verdict, VerdictItem } from "./model.ts";
import { permissionItems } from "./permissions.ts";
import { refusalItems } from "./refusals.ts";
import { regeneratedItems } from "./regenerated.ts";
import type { Rehearsal } from "./rehearsal.ts";
import { movesChecksum, restartItems, rolloutsOf } from "./restarts.ts";
import { totalItems } from "./totals.ts";
import { upgradeOf } from "./upgrade.ts";

const SEVERITIES: Severity[] = ["danger", "warning", "note"];
const LONGEST_QUOTE = 120;
const LONGEST_PROSE = 400;

function tallyOf(diffs: readonly ResourceDiff[]): string {
  const states = diffs.map(({ status, isOnlyNoise }) => (isOnlyNoise ? "with only folded changes" : status));
  return (["changed", "renamed", "added", "removed", "with only folded changes"] as const)
    .flatMap((state) => {
      const { length } = states.filter((each) => each === state);
      return length > 0 ? `${length} ${state}` : [];
    })
    .join(", ");
}

function headlineOf(items: readonly VerdictItem[], restarts: number): string {
  const dangers = new Set(items.flatMap(({ severity, topic }) => (severity === "danger" ? topic : [])));
  if (dangers.has("immutable") || dangers.has("invalid"))
    return `The upgrade would be refused${dangers.has("deleted") ? ", and would delete data" : ""}.`;
  if (dangers.has("deleted")) return "The upgrade would delete data.";
  const warnings = items.filter(({ severity }) => severity === "warning").length;
  const found = warnings > 0 ? `${counted(warnings, "thing")} to check` : "No risk found";
  return `${found}; ${restarts > 0 ? counted(restarts, "workload restarts", "workloads restart") : "nothing restarts"}.`;
}

function cleaned(sentence: Sentence, { known }: CompareOptions): Sentence {
  return sentence.map((part) => {
    if (typeof part === "string") return part;
    const text = maskText(part.text, known);
    const most = part.isProse ? LONGEST_PROSE : LONGEST_QUOTE;
    return { ...part, text: text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text };
  });
}

/** What upgrading from `before` would do. It never holds a credential. */
export function verdictOf(before: Side, rehearsal: Rehearsal, options: CompareOptions): Verdict {
  const diffs = compareSides(before, rehearsal.after, { ...options, showsCredentials: false });
  const upgrade = upgradeOf(before, rehearsal, diffs, options);
  const rollouts = diffs.length > 0 ? rolloutsOf(upgrade) : [];
  const restarted = new Set(rollouts.flatMap(({ hold, pods }) => (hold ? [] : pods.resource)));
  const found =
    diffs.length === 0
      ? regeneratedItems(upgrade)
      : [
          ...invalidItems(upgrade, rehearsal.errorsIn),
          ...refusalItems(upgrade),
          ...deletionItems(upgrade),
          ...regeneratedItems(upgrade),
          ...restartItems(rollouts),
          ...imageItems(upgrade),
          ...permissionItems(upgrade),
          ...exposureItems(upgrade),
          ...configItems(upgrade, restarted, movesChecksum(rollouts)),
          ...crdItems(upgrade),
          ...hookItems(rehearsal.after.manifests),
          ...totalItems(upgrade),
        ];
  const items = SEVERITIES.flatMap((severity) => found.filter((item) => item.severity === severity)).map((item) => ({
    ...item,
    sentence: cleaned(item.sentence, options),
    details: item.details.map((detail) => cleaned(detail, options)),
  }));
  return {
    severity: items[0]?.severity ?? "note",
    headline: diffs.length > 0 ? headlineOf(items, restarted.size) : "No changes.",
    tally: tallyOf(diffs),
    items,
  };
}
