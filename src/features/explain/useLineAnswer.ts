import { useMemo } from "react";
import type { Known } from "../../credentials/known.ts";
import { knownIn } from "../../fields/credentials.ts";
import { useAnswer } from "../../state/output/answers.ts";
import { useHiddenCredentials, valuesShape } from "../../state/output/credentials.ts";
import { useSelection } from "../../state/output/selection.ts";
import { useSettled } from "../../state/output/settled.ts";

/** The credentials of both sides of the comparison, or undefined while they are shown. */
export function useHiddenOnBothSides(): Known | undefined {
  const hidden = useHiddenCredentials();
  const baseline = useSettled(({ render }) => render?.baseline?.subject.values);
  return useMemo(
    () => hidden && [...hidden, ...knownIn(baseline?.map(({ text }) => text) ?? [], valuesShape())],
    [hidden, baseline],
  );
}

/** About the selected line or, if the user has chosen one, a line of the file that it encodes. */
export function useLineAnswer() {
  const { selected, decoded } = useSelection();
  const known = useHiddenOnBothSides();
  const about =
    selected && !selected.isGone
      ? { id: selected.id, line: selected.line, decodedLine: decoded?.line, known }
      : undefined;
  return useAnswer("line", about, selected?.side);
}
