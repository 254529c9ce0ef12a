import { useAnswer } from "../../state/answers.ts";
import { useSelection } from "../../state/selection.ts";

/** About the selected line or, if the user has chosen one, a line of the file that it encodes. */
export function useLineAnswer() {
  const { selected, decoded } = useSelection();
  const about =
    selected && !selected.isGone ? { id: selected.id, line: selected.line, decodedLine: decoded?.line } : undefined;
  return useAnswer("line", about, selected?.side);
}
