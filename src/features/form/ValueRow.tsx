import { ChevronRight, CircleAlert, RotateCcw, TriangleAlert } from "lucide-react";
import { memo, useId, useState, type CSSProperties, type KeyboardEvent } from "react";
import { isInList, type FormNode } from "../../fields/nodes.ts";
import { isCollection, isList } from "../../fields/value.ts";
import { useLayers } from "../../state/values/layers.ts";
import { applyFix, type Problem } from "../../state/output/problems.ts";
import { useReveal } from "../../state/values/reveal.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button } from "../../ui/Button.tsx";
import { classes } from "../../ui/classes.ts";
import { useAfterOutput } from "../../ui/later.ts";
import { blankNote } from "./blanks.ts";
import { CollectionControl, awaitsEntries } from "./CollectionControl.tsx";
import { useFormActions } from "./context.ts";
import controlStyles from "./Controls.module.css";
import { DroppedItems } from "./DroppedItems.tsx";
import { editorFor } from "./editors/index.tsx";
import { canBeNamed, itemMove } from "./entries.ts";
import { HelpText } from "./HelpText.tsx";
import { arrowStep } from "./keys.ts";
import { NamePrompt, type Naming } from "./NamePrompt.tsx";
import { Origin } from "./Origin.tsx";
import styles from "./Row.module.css";
import { accessibleNameOf, LandingLink, RowLabel } from "./RowLabel.tsx";
import { RowMenu } from "./RowMenu.tsx";
import type { Row } from "./rows.ts";
import { ScalarControl } from "./ScalarControl.tsx";
import { Slider } from "./Slider.tsx";
import { YamlControl } from "./YamlControl.tsx";

export interface RowState {
  locked: boolean;
  problems: readonly Problem[] | undefined;
  /** It is folded over a value that has a problem. */
  hides: Problem["severity"] | undefined;
  showsEffect: boolean;
}

type ValueRowProps = Pick<Row, "node" | "depth" | "view"> & RowState;

export const indentation = (depth: number) => ({ "--depth": depth }) as CSSProperties;

/** A grid: the label, the control and the buttons share the first line, and each further child takes a line below. */
export const ValueRow = memo(function ValueRow(props: ValueRowProps) {
  const { node, depth, view, locked, problems, hides, showsEffect } = props;
  const actions = useFormActions();
  const notesId = useId();
  const [naming, setNaming] = useState<Naming>();
  const { name, path, value, field } = node;
  const isSection = node.children.length > 0;
  // A list that has only lost its last items has no changed row below it.
  const showsOwnChange = node.children.every(({ changes }) => changes === 0);
  // An edit to a value that a higher layer sets would have no effect.
  const isOverridden = useLayers(({ active }) => (node.setBy ?? -1) > active) && !(isSection && value instanceof Map);
  const disabled = locked || isOverridden;
  const showsChange = useAfterOutput(node.changes > 0) || node.changes === 0;
  const note = blankNote(node);
  const control = {
    node,
    disabled,
    "aria-describedby": notesId,
    "aria-invalid": problems?.some(({ severity }) => severity === "error"),
  };

  const reset = () => {
    actions.reset(path);
    actions.focus(path);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (disabled || naming || event.defaultPrevented) return;
    if (event.key === "F2" && canBeNamed(node)) setNaming("Rename");
    const step = arrowStep(event);
    if (!event.altKey || step === 0 || !isInList(node)) return;
    event.preventDefault();
    itemMove(actions, path, step)?.();
  };
  const editor = view === "yaml" ? undefined : editorFor(node);
  const label = <RowLabel node={node} withParents={depth === 0} />;
  return (
    <div
      className={classes(styles.row, isSection && styles.section)}
      style={indentation(depth)}
      onKeyDown={onKeyDown}
      role="presentation"
    >
      {showsChange && node.changes > 0 && (showsOwnChange || view !== "open") && (
        <span className={classes(styles.mark, !node.edited && styles.inherited)} title="Changed" />
      )}
      <div className={styles.heading}>
        {isSection ? (
          <button
            type="button"
            name={view === "yaml" ? undefined : name}
            className={styles.toggle}
            aria-label={view === "yaml" ? `Close the YAML of ${accessibleNameOf(node)}` : accessibleNameOf(node)}
            aria-expanded={view !== "closed"}
            onClick={() => actions.setView(node, view === "open" ? "closed" : "open")}
          >
            <ChevronRight />
            {label}
          </button>
        ) : (
          label
        )}
        {field?.scope && <Badge>{field.scope === "global" ? "shared" : "subchart"}</Badge>}
        {isSection && view === "closed" && node.changes > 0 && <Badge tone="accent">{node.changes} changed</Badge>}
        {hides === "error" && <CircleAlert className={styles.alert} aria-label="Has a problem" />}
        {hides === "warning" && <TriangleAlert className={styles.caution} aria-label="Has a warning" />}
        {node.shape?.landing?.url && <LandingLink {...node.shape.landing} />}
        {showsChange && (showsOwnChange || isOverridden) && <Origin node={node} />}
      </div>

      {view === "yaml" ? (
        <YamlControl {...control} />
      ) : editor?.placement === "control" ? (
        <div className={styles.control}>
          <editor.Component {...control} />
        </div>
      ) : isCollection(value) || awaitsEntries(node) ? (
        <CollectionControl node={node} disabled={disabled} view={view} />
      ) : (
        <ScalarControl {...control} value={value} />
      )}

      {view !== "yaml" && node.shape?.slider && <Slider node={node} disabled={disabled} />}

      <div className={styles.buttons}>
        {showsChange && node.edited && (
          <Button
            variant="ghost"
            size="sm"
            icon={RotateCcw}
            className={classes(styles.icon, !showsOwnChange && styles.quiet)}
            aria-label={`Reset ${name}`}
            title={isSection ? "Reset all of this section" : "Reset"}
            disabled={locked}
            onClick={reset}
          />
        )}
        <RowMenu node={node} disabled={disabled} onName={setNaming} />
      </div>
      {naming && !disabled && (
        <NamePrompt key={naming} node={node} naming={naming} onClose={() => setNaming(undefined)} />
      )}

      <div id={notesId} className={styles.notes}>
        <div aria-live={showsEffect ? "polite" : undefined}>
          {problems?.map((problem, index) => (
            <ProblemNote key={index} {...problem} />
          ))}
        </div>
        {note && <p className={controlStyles.note}>{note}</p>}
        <HelpText node={node} disabled={disabled} />
      </div>
      {isList(value) && <DroppedItems node={node} disabled={disabled} />}
      {editor?.placement === "below" && (!isSection || view === "open") && (
        <div className={styles.editor} data-has-problem={problems && problems.length > 0}>
          <editor.Component {...control} />
        </div>
      )}
      {showsEffect && (!isSection || view === "yaml") && <Effect path={path} />}
    </div>
  );
});

const Effect = memo(function Effect({ path }: Pick<FormNode, "path">) {
  const actions = useFormActions();
  return (
    <div className={styles.effect}>
      <actions.Effect path={path} onApplied={() => actions.focus(path)} />
    </div>
  );
});

function ProblemNote({ severity, message, fixes = [], isOutdated }: Problem) {
  const reveal = useReveal((state) => state.reveal);
  return (
    <div className={classes(styles[severity], isOutdated && styles.outdated)}>
      {severity === "error" ? <CircleAlert /> : <TriangleAlert />}
      <div className={styles.problem}>
        <p>{message}</p>
        {fixes.map((fix) => (
          <Button
            key={fix.label}
            size="sm"
            onClick={() => {
              applyFix(fix);
              reveal({ valuePath: fix.to });
            }}
          >
            <span>{fix.label}</span>
          </Button>
        ))}
      </div>
    </div>
  );
}
