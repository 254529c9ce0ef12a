import { create } from "zustand";
import type { OutputLine } from "../../kubernetes/compare.ts";
import type { Place } from "../../kubernetes/verdict/model.ts";
import { useOutput } from "../../state/output/output.ts";
import { showLine, useSelection } from "../../state/output/selection.ts";
import { useView } from "../../state/view.ts";

interface Destination extends Place {
  /** Among all the changes, counted from 0. */
  step?: number;
}

const useNavigation = create<{ destination?: Destination; since?: readonly OutputLine[]; choice?: number }>(() => ({}));

/** Shows a resource among the changes or, if it has none, among the manifests. */
export function goTo(destination: Destination): void {
  const { output } = useOutput.getState();
  if (!output?.comparison.diffs.some(({ id }) => id === destination.id))
    return showLine({ id: destination.id, line: destination.line ?? 1 });
  useNavigation.setState({
    destination: { ...destination },
    since: output.touched,
    choice: useSelection.getState().choice,
  });
  useView.setState({ showsSummary: false });
}

/** Where the user has gone since the latest edit. They are there until they choose another line. */
export function useDestination(touched: readonly OutputLine[]): { destination?: Destination; isThere: boolean } {
  const { destination, since, choice } = useNavigation();
  const isThere = useSelection((selection) => selection.choice === choice);
  return since === touched ? { destination, isThere } : { isThere: false };
}

useOutput.subscribe(({ output }, previous) => {
  if (output?.comparison.baseline !== previous.output?.comparison.baseline) useNavigation.setState({}, true);
});
