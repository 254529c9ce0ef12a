import { create } from "zustand";
import { shallow } from "zustand/shallow";
import { counted } from "../../core/wording.ts";
import type { Value } from "../../fields/value.ts";
import { useChart } from "../chart/chart.ts";
import { useLayers } from "./layers.ts";
import { messageOf, notify } from "../notice.ts";
import { useSettings } from "./settings.ts";
import { filesOf, profilesWith, type ValuesFile } from "./profile-model.ts";

/** `withdrawn` has the ids of the files whose offer was turned down or carried out. */
export const useReducing = create<{ isWorking: boolean; withdrawn: readonly number[] }>(() => ({
  isWorking: false,
  withdrawn: [],
}));

export const withdrawOffer = (fileId: number): void =>
  useReducing.setState(({ withdrawn }) => ({ withdrawn: [...withdrawn, fileId] }));

/** The files around one, in each profile that has it, the current one first. */
export function stacksAround(fileId: number): { below: ValuesFile[]; above: ValuesFile[] }[] {
  const { files, profiles, profile } = useLayers.getState();
  return profilesWith(fileId, [...new Set([profile, ...profiles])]).map((each) => {
    const layers = filesOf(each, files);
    const index = each.fileIds.indexOf(fileId);
    return { below: layers.slice(0, index), above: layers.slice(index + 1) };
  });
}

/** All that the comparison of outputs rests on. */
function premises(): unknown[] {
  const { files, profiles, profileId } = useLayers.getState();
  return [useSettings.getState(), profileId, ...files, ...profiles.map(({ fileIds }) => fileIds)];
}

/** Reduces a file of the current profile to its differences, as one undo step. */
export async function reduceToDifferences({ id, name, text }: ValuesFile, defaults: Value): Promise<void> {
  const { chart } = useChart.getState();
  if (!chart) return;
  const { profile, select, setText } = useLayers.getState();
  const refuse = (reason: string) => notify("danger", `${name} was not reduced. ${reason}`);
  const before = premises();
  useReducing.setState({ isWorking: true });
  const settings = useSettings.getState();
  const result = await chart.worker.inspector
    .reduce({ settings, seed: profile.seed, now: chart.now, defaults, text, stacks: stacksAround(id) })
    .catch((error: unknown) => ({ refusal: `The renderer was stopped because ${messageOf(error)}.` }));
  useReducing.setState({ isWorking: false });
  if ("refusal" in result) return refuse(result.refusal);
  if (!shallow(before, premises())) return refuse("The values or the settings changed meanwhile.");
  select(profile.fileIds.indexOf(id));
  setText(result.text);
  withdrawOffer(id);
  const kept = result.kept > 0 ? ` Kept ${counted(result.kept, "value")} that it or an alias may depend on.` : "";
  notify("success", `Removed ${counted(result.removed, "value")} from ${name}. The output is the same.${kept}`);
}
