import { create } from "zustand";
import { useChart } from "../../state/chart/chart.ts";
import { useView } from "../../state/view.ts";

interface Navigation {
  query: string;
  /** The workload whose card is to be shown and focused. */
  wanted: string | undefined;
  /** By workload, the title of the section that is open on its card. */
  sections: Readonly<Record<string, string | undefined>>;
  /** The groups of the map that are unfolded. */
  unfolded: Readonly<Record<string, boolean>>;
}

/** Outlasts a visit to another tab. */
export const useNavigation = create<Navigation>(() => ({
  query: "",
  wanted: undefined,
  sections: {},
  unfolded: {},
}));

useChart.subscribe(({ chart }, previous) => {
  if (chart?.id !== previous.chart?.id) useNavigation.setState(useNavigation.getInitialState());
});

export function showCard(wanted: string): void {
  useNavigation.setState({ query: "", wanted });
  useView.setState({ workloadsView: "cards" });
}

export const toggleSection = (key: string, title: string): void =>
  useNavigation.setState(({ sections }) => ({
    sections: { ...sections, [key]: sections[key] === title ? undefined : title },
  }));

export const unfoldGroup = (key: string, isOpen: boolean): void =>
  useNavigation.setState(({ unfolded }) => ({ unfolded: { ...unfolded, [key]: isOpen } }));
