import { CircleAlert, ClipboardCopy, GitCompareArrows } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { type Baseline, compareWith, useBaseline } from "../../state/output/baseline.ts";
import { useConventions } from "../../state/chart/conventions.ts";
import { useShowsCredentials } from "../../state/output/credentials.ts";
import { useOutput } from "../../state/output/output.ts";
import { type DiffLayout, useView } from "../../state/view.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { DiagnosticView } from "../../ui/DiagnosticView.tsx";
import { EmptyState, Loading } from "../../ui/EmptyState.tsx";
import { SegmentedControl } from "../../ui/SegmentedControl.tsx";
import { useIsNarrow } from "../../ui/useIsNarrow.ts";
import type { BaselineState } from "../../worker/protocol.ts";
import { BaselineMenu } from "./BaselineMenu.tsx";
import { copyMarkdown, namesOf, repin, useHasEarlierValues } from "./baselines.ts";
import { Changes } from "./Changes.tsx";
import styles from "./Diff.module.css";
import { Summary } from "./Summary.tsx";
import { Upgrade } from "./Upgrade.tsx";
import { type Judgement, useVerdict } from "./useVerdict.ts";
import { VerdictBrief } from "./Verdict.tsx";
import type { ChartPicker } from "./VersionDialog.tsx";

const VIEWS = [
  { value: "summary", label: "Summary" },
  { value: "split", label: "Side by side" },
  { value: "inline", label: "Inline" },
  { value: "fields", label: "Fields" },
] as const;

const DIAGNOSTICS_SHOWN = 3;

interface BarProps {
  Picker: ChartPicker;
  view: DiffLayout | "summary";
  isNarrow: boolean;
}

const Bar = memo(function Bar({ Picker, view, isNarrow }: BarProps) {
  return (
    <div className={styles.bar}>
      <BaselineMenu Picker={Picker} />
      <div className={styles.views}>
        <SegmentedControl
          label="View"
          options={VIEWS.filter(({ value }) => !isNarrow || value !== "split")}
          value={view}
          onChange={(next) =>
            useView.setState(next === "summary" ? { showsSummary: true } : { showsSummary: false, diffLayout: next })
          }
        />
        <IconButton size="sm" icon={ClipboardCopy} label="Copy as Markdown" onClick={() => void copyMarkdown()} />
      </div>
    </div>
  );
});

function Obstacle({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <div className={styles.obstacle}>
      <h2>
        <CircleAlert /> <span role="alert">{title}</span>
      </h2>
      {children}
      {action}
      <Upgrade />
    </div>
  );
}

function BrokenBaseline({ baseline, diagnostics }: { baseline: Baseline; diagnostics: readonly Diagnostic[] }) {
  const hasEarlierValues = useHasEarlierValues(baseline);
  const isPasted = baseline.type === "pasted";
  const action =
    baseline.type === "version" && hasEarlierValues ? (
      <Button onClick={() => repin(baseline)}>Give it your current values</Button>
    ) : (
      <Button onClick={() => compareWith({ type: "defaults" })}>Compare with the defaults</Button>
    );
  return (
    <Obstacle
      title={isPasted ? "The pasted manifests cannot be read" : `${namesOf(baseline).before} does not render`}
      action={action}
    >
      <p>
        There is nothing to compare with. {isPasted ? "Paste them again" : "Choose another baseline"} from the menu
        above.
      </p>
      {diagnostics.slice(0, DIAGNOSTICS_SHOWN).map((diagnostic, at) => (
        <DiagnosticView key={at} diagnostic={diagnostic} folded />
      ))}
    </Obstacle>
  );
}

const NoChanges = memo(function NoChanges({ baseline, state }: { baseline: Baseline; state: BaselineState }) {
  const { offers, words } = useConventions();
  return (
    <div className={styles.layer}>
      <EmptyState icon={GitCompareArrows} title="No changes">
        {state.type !== "ready"
          ? `The ${words.subject}’s defaults do not render, so edits are compared with the first values that did.`
          : baseline.type === "defaults" && offers.includes("layers")
            ? `The output is the same as with the ${words.subject}’s defaults.`
            : "Both sides give the same resources."}{" "}
        Change a value to see what it does.
      </EmptyState>
    </div>
  );
});

function Body({ view, judgement }: { view: BarProps["view"]; judgement: Judgement }) {
  const baseline = useBaseline((state) => state.baseline);
  const output = useOutput((state) => state.output);
  const isFailing = useOutput(({ status }) => status === "failed" || status === "stopped");
  const { words } = useConventions();
  const showsCredentials = useShowsCredentials();
  // Without a render, the last diff cannot be masked again.
  const isExposed = isFailing && output?.comparison.showsCredentials && !showsCredentials;
  if (output?.comparison.baseline !== baseline || isExposed) {
    if (!isFailing) return <Loading>Comparing…</Loading>;
    return (
      <Obstacle title={`This ${words.subject} does not render yet`}>
        <p>The problems below say why. It may need a few values before it prints anything.</p>
      </Obstacle>
    );
  }
  const { state, diffs } = output.comparison;
  if (state.type === "failed") return <BrokenBaseline baseline={baseline} diagnostics={state.diagnostics} />;
  if (view === "summary") return <Summary diffs={diffs} judgement={judgement} />;
  return (
    <>
      <VerdictBrief {...judgement} hasChanges={diffs.length > 0} />
      <div className={styles.listing}>
        {/* It stands ready and measured while there is nothing to list, so that a first edit draws only its rows. */}
        <Changes diffs={diffs} touched={output.touched} layout={view} />
        {diffs.length === 0 && <NoChanges baseline={baseline} state={state} />}
      </div>
    </>
  );
}

/** `Picker` chooses another version of the chart. */
export function Diff({ Picker }: { Picker: ChartPicker }) {
  // Asked for here, so that it is worked out beside the diff and not after it.
  const judgement = useVerdict();
  const [root, isNarrow] = useIsNarrow();
  const chosen = useView(({ showsSummary, diffLayout }) => (showsSummary ? "summary" : diffLayout));
  const view = isNarrow && chosen === "split" ? "inline" : chosen;
  return (
    <div ref={root} className={styles.diff} data-narrow={isNarrow || undefined}>
      <Bar Picker={Picker} view={view} isNarrow={isNarrow} />
      <Body view={view} judgement={judgement} />
    </div>
  );
}
