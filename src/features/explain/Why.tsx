import { ChevronRight, Eye, EyeOff, MousePointerClick, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted } from "../../core/wording.ts";
import { useAnswer } from "../../state/output/answers.ts";
import { currentConventions } from "../../state/chart/conventions.ts";
import { type SelectedLine, useSelection } from "../../state/output/selection.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button } from "../../ui/Button.tsx";
import { CodeView } from "../../ui/code/CodeView.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import type { LineAnswer } from "../../worker/inspector/questions.ts";
import { Awaited } from "./Awaited.tsx";
import { OfBaseline, PlaceLink } from "./links.tsx";
import { Calls, Conditions, Values } from "./Trace.tsx";
import { useHiddenOnBothSides, useLineAnswer } from "./useLineAnswer.ts";
import styles from "./Why.module.css";

const countOf = (count: number, noun: string): string[] => (count > 0 ? [counted(count, noun)] : []);

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className={styles.part}>
      <h3>{title}</h3>
      <div>{children}</div>
    </div>
  );
}

interface AccountProps {
  answer: LineAnswer;
  /** Whether the helpers and choices are unfolded, which outlasts each answer. */
  showsAll: boolean;
  onShowAll: (showsAll: boolean) => void;
}

function Account({ answer: { text, explanation, decodedCount }, showsAll, onShowAll }: AccountProps) {
  const isDecoded = useSelection(({ decoded }) => decoded !== undefined);
  if (!explanation)
    return (
      <p className={styles.remark}>
        {text ? "No template wrote this line: it is copied from a file of the chart." : "This line is blank."}
      </p>
    );
  const { location, templateText, callChain, values, conditions, helpers, choices } = explanation;
  // Where a layer is the whole text, the output is that very line.
  const isCopied = currentConventions().merging === "whole";
  const rest = [...countOf(helpers.length, "helper"), ...countOf(choices.length, "choice")].join(" and ");
  return (
    <>
      <Part title="Output">
        <div className={styles.output}>
          <code>{text}</code>
          {decodedCount > 0 && !isDecoded && (
            <Button size="sm" icon={Eye} onClick={() => useSelection.setState({ decoded: { line: undefined } })}>
              Show the {decodedCount} decoded lines
            </Button>
          )}
        </div>
      </Part>
      <Part title={isCopied ? "From" : "Template"}>
        <PlaceLink location={location} full />
        {!isCopied && <code className={styles.template}>{templateText}</code>}
      </Part>
      {callChain.length > 0 && (
        <Part title="Inside">
          <Calls calls={callChain} label="Include chain" verb="called at" />
        </Part>
      )}
      {values.length > 0 && (
        <Part title="Values">
          <Values values={values} label="Values in the line" />
        </Part>
      )}
      {conditions.length > 0 && (
        <Part title="Conditions">
          <Conditions conditions={conditions} label="Conditions" />
        </Part>
      )}
      {values.length + conditions.length + choices.length === 0 && (
        <Part title="Values">
          <p className={styles.remark}>None. No value is in this line, and no condition is around it.</p>
        </Part>
      )}
      {rest && (
        <button type="button" className={styles.fold} aria-expanded={showsAll} onClick={() => onShowAll(!showsAll)}>
          <ChevronRight />
          {rest}
        </button>
      )}
      {showsAll && helpers.length > 0 && (
        <Part title="Helpers">
          <Calls calls={helpers} label="Helpers" verb="at" />
        </Part>
      )}
      {showsAll && choices.length > 0 && (
        <Part title="Choices">
          <Conditions conditions={choices} label="Choices" />
        </Part>
      )}
    </>
  );
}

function DecodedFile({ selected: { id, line, side } }: { selected: SelectedLine }) {
  const decoded = useSelection((state) => state.decoded);
  const { answer } = useAnswer("decoded", { id, line, known: useHiddenOnBothSides() }, side);
  return (
    <div className={styles.decoded}>
      <div className={styles.decodedBar}>
        {decoded?.line ? "Decoded" : "Decoded. Choose a line."}
        <Button variant="ghost" size="sm" icon={EyeOff} onClick={() => useSelection.setState({ decoded: undefined })}>
          Hide
        </Button>
      </div>
      {answer && (
        <CodeView
          label="Decoded lines"
          lines={answer}
          language="yaml"
          selected={decoded?.line ? { line: decoded.line, cause: decoded } : undefined}
          onSelect={(chosen) => useSelection.setState({ decoded: { line: chosen } })}
        />
      )}
    </div>
  );
}

/** Why the selected line of the output is there. */
export function Why({ actions }: { actions?: ReactNode }) {
  const { selected, decoded, choice } = useSelection();
  const inquiry = useLineAnswer();
  const [showsAll, setShowsAll] = useState(false);
  if (!selected) {
    return (
      <EmptyState icon={MousePointerClick} title="Choose a line">
        Click a line in Manifests or Diff, or move to it with the arrow keys, to see what put it there.
      </EmptyState>
    );
  }
  if (selected.isGone) {
    return (
      <EmptyState icon={SearchX} title="This line is no longer in the output">
        Undo the edit to bring it back, or choose another line.
      </EmptyState>
    );
  }
  const { kind, name, line, side } = selected;
  return (
    <div className={styles.why}>
      {decoded && <DecodedFile selected={selected} />}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it */}
      <section key={choice} className={styles.account} aria-label="Explanation" tabIndex={0}>
        <div className={styles.title}>
          <h2>
            <span>
              {kind} <strong>{name}</strong>, line {line}
              {decoded?.line && `, decoded line ${decoded.line}`}
            </span>
            {side === "baseline" && <Badge>baseline</Badge>}
          </h2>
          {!decoded && actions}
        </div>
        <OfBaseline value={side === "baseline"}>
          <Awaited inquiry={inquiry}>
            {(answer) => <Account answer={answer} showsAll={showsAll} onShowAll={setShowsAll} />}
          </Awaited>
        </OfBaseline>
      </section>
    </div>
  );
}
