import { labelOf } from "../comparison/difference.ts";
import type { VerdictItem } from "./model.ts";
import type { Rehearsal } from "./rehearsal.ts";
import { itemOf, say } from "./sentence.ts";
import { isAppliedOnUpgrade, linked, titleOf, type Upgrade } from "./upgrade.ts";

/** What the change makes invalid. A fault that the old side has too is no news, and left to the checks. */
export function invalidItems({ steps }: Upgrade, errorsIn: Rehearsal["errorsIn"]): VerdictItem[] {
  const findings = steps.flatMap((step) => {
    const { before, after, diff } = step;
    const errors = diff && errorsIn && isAppliedOnUpgrade(after) ? errorsIn(after) : [];
    const former = new Set((before && errors.length > 0 ? errorsIn!(before) : []).map(({ message }) => message));
    return errors.flatMap(({ path, message }) => {
      if (former.has(message)) return [];
      const field = labelOf(path.slice(after!.path.length));
      const subject = field ? say`${linked(field, step, path)} of ${titleOf(step)}` : titleOf(step);
      return { subject, sentence: say`${subject} is not valid. ${{ text: message, isProse: true }}` };
    });
  });
  return itemOf("invalid", "danger", findings, (count, fields) => say`${count} fields are not valid: ${fields}.`);
}
