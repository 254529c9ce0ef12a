import { counted } from "../../core/wording.ts";
import type { Manifest } from "../manifest.ts";
import { podsOf } from "../pods.ts";
import { type Resource, resourcesIn } from "../resource.ts";
import type { VerdictItem } from "./model.ts";
import { quoted, say, some } from "./sentence.ts";
import { annotationOf, hookEventsOf, kindOf } from "./upgrade.ts";

/** Of the new side, whether or not they changed. */
export function hookItems(manifests: readonly Manifest[]): VerdictItem[] {
  const weightOf = (hook: Resource) => Number(annotationOf(hook, "helm.sh/hook-weight")) || 0;
  const all = resourcesIn(manifests).filter(({ manifest }) => manifest.role === "hook");
  return ["pre-upgrade", "post-upgrade"].flatMap((event): VerdictItem[] => {
    const hooks = all
      .filter((hook) => hookEventsOf(hook).includes(event))
      .sort((a, b) => weightOf(a) - weightOf(b) || (a.name < b.name ? -1 : 1));
    if (hooks.length === 0) return [];
    const nameOf = ({ name, manifest }: Resource) => quoted(name, { id: manifest.id });
    const running = hooks.filter((hook) => podsOf(hook).length > 0);
    const named = running.length > 0 ? running : hooks;
    const what = counted(named.length, `${event} ${named.every(({ kind }) => kind === "Job") ? "Job" : "hook"}`);
    const verb = running.length > 0 ? ["runs", "run"] : ["is created anew", "are created anew"];
    const sentence = say`${what} ${verb[named.length === 1 ? 0 : 1]!}: ${some(named.map(nameOf))}.`;
    const details = hooks.length > 1 ? hooks.map((hook) => say`${kindOf(hook)} ${nameOf(hook)}`) : [];
    return [{ topic: "hooks", severity: "note", sentence, details }];
  });
}
