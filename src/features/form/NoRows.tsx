import { ListFilter, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useConventions } from "../../state/chart/conventions.ts";
import { useOutput } from "../../state/output/output.ts";
import { Button } from "../../ui/Button.tsx";
import { EmptyState, Loading } from "../../ui/EmptyState.tsx";
import type { Filter } from "./useFormView.ts";

const WORDS = {
  changed: {
    none: "Nothing is changed yet",
    unmatched: "No changed value matches",
    about: "Values that differ from their defaults are listed here.",
  },
  active: {
    none: "No value is active",
    unmatched: "No active value matches",
    about: "Values that the templates read with your settings are listed here.",
  },
  problems: {
    none: "No value has a problem",
    unmatched: "No value with a problem matches",
    about: "Values that are demanded, refused or never read are listed here.",
  },
};

interface NoRowsProps {
  filter: Filter;
  isSearching: boolean;
  awaitsActivity: boolean;
  /** The button that makes the query a new value. */
  add: ReactNode;
  onShowAll: () => void;
}

export function NoRows({ filter, isSearching, awaitsActivity, add, onShowAll }: NoRowsProps) {
  const hasFailed = useOutput(({ status }) => status === "failed" || status === "stopped");
  const { subject } = useConventions().words;
  if (filter === "all") {
    return (
      <EmptyState icon={SearchX} title="No value matches" action={add}>
        Try part of a path, a word from the help, or a value.
      </EmptyState>
    );
  }
  if (awaitsActivity && !hasFailed) return <Loading>Finding the values that are read…</Loading>;
  const { none, unmatched, about } = WORDS[filter];
  return (
    <EmptyState
      icon={ListFilter}
      title={awaitsActivity ? `The ${subject} must render first` : isSearching ? unmatched : none}
      action={<Button onClick={onShowAll}>Show all values</Button>}
    >
      {about}
    </EmptyState>
  );
}
