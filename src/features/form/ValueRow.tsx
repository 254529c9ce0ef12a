import { ChevronRight, CircleAlert, RotateCcw, TriangleAlert } from "lucide-react";
import { memo, useId, type CSSProperties } from "react";
import type { FormNode } from "../../fields/nodes.ts";
import { pathName } from "../../fields/path.ts";
import { isCollection } from "../../fields/value.ts";
import { applyMove } from "../../state/edits.ts";
import { useLayers } from "../../state/layers.ts";
import type { Problem } from "../../state/problems.ts";
import { useReveal } from "../../state/reveal.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button } from "../../ui/Button.tsx";
import { classes } from "../../ui/classes.ts";
import { CollectionControl } from "./CollectionControl.tsx";
import { useFormActions } from "./context.ts";
import { HelpText } from "./HelpText.tsx";
import { Origin } from "./Origin.tsx";
import styles from "./Row.module.css";
import { RowMenu } from "./RowMenu.tsx";
import type { View } from "./rows.ts";
import { ScalarControl } from "./ScalarControl.tsx";
import { YamlControl } from "./YamlControl.tsx";

interface ValueRowProps {
  node: FormNode;
  depth: number;
  view: View;
  locked: boolean;
  problems: readonly Problem[] | undefined;
  /** It is folded over a value that has a problem. */
  hides: Problem["severity"] | undefined;
  showsEffect: boolean;
}

export const indentation = (depth: number) => ({ "--depth": depth }) as CSSProperties;

/** A grid: the label, the control and the buttons share the first line, and each further child takes a line below. */
export const ValueRow = memo(function ValueRow(props: ValueRowProps) {
  const { node, depth, view, locked, problems, hides, showsEffect } = props;
  const actions = useFormActions();
  const notesId = useId();
  const { name, path, value, field } = node;
  const isSection = node.children.length > 0;
  // A list that has only lost its last items has no changed row below it.
  const showsOwnChange = node.children.every(({ changes }) => changes === 0);
  // An edit to a value that a higher layer sets would have no effect.
  const isOverridden = useLayers(({ active }) => (node.setBy ?? -1) > active) && !(isSection && value instanceof Map);
  const disabled = locked || isOverridden;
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
  const label = <Label node={node} withParents={depth === 0} />;
  return (
    <div className={classes(styles.row, isSection && styles.section)} style={indentation(depth)}>
      {node.changes > 0 && (showsOwnChange || view !== "open") && (
        <span className={classes(styles.mark, !node.edited && styles.inherited)} title="Changed" />
      )}
      <div className={styles.heading}>
        {isSection ? (
          <button
            type="button"
            name={view === "yaml" ? undefined : name}
            className={styles.toggle}
            aria-label={view === "yaml" ? `Close the YAML of ${name}` : name}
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
        {(showsOwnChange || isOverridden) && <Origin node={node} />}
      </div>

      {view === "yaml" ? (
        <YamlControl {...control} />
      ) : isCollection(value) ? (
        <CollectionControl node={node} disabled={disabled} view={view} />
      ) : (
        <ScalarControl {...control} value={value} />
      )}

      <div className={styles.buttons}>
        {node.edited && (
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
        <RowMenu node={node} disabled={disabled} />
      </div>

      <div id={notesId} className={styles.notes}>
        {problems?.map((problem, index) => (
          <ProblemNote key={index} problem={problem} />
        ))}
        {field && <HelpText help={field.help} name={name} />}
      </div>
      {showsEffect && (!isSection || view === "yaml") && (
        <div className={styles.effect}>
          <actions.Effect path={path} onApplied={() => actions.focus(path)} />
        </div>
      )}
    </div>
  );
});

function ProblemNote({ problem: { severity, message, fixes = [] } }: { problem: Problem }) {
  const reveal = useReveal((state) => state.reveal);
  return (
    <div className={styles[severity]}>
      {severity === "error" ? <CircleAlert /> : <TriangleAlert />}
      <div className={styles.problem}>
        <p>{message}</p>
        {fixes.map((fix) => (
          <Button
            key={fix.label}
            size="sm"
            onClick={() => {
              applyMove(fix);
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

/** Lets a long name wrap between its words. */
const breakable = (name: string, boundary: RegExp) =>
  name.split(boundary).flatMap((word, index) => [word, <wbr key={index} />]);

/** A search lists values away from their sections, and so with their parents' names. */
function Label({ node: { name, path }, withParents }: { node: FormNode; withParents: boolean }) {
  const key = path.at(-1);
  const parents = withParents ? pathName(path.slice(0, -1)) : "";
  return (
    <span className={styles.label} title={name}>
      {parents && (
        <span className={styles.parents}>
          {breakable(typeof key === "number" ? parents : `${parents}.`, /(?<=\.)/)}
        </span>
      )}
      <span className={styles.key}>
        {typeof key === "number" ? `[${key}]` : breakable(key ?? "", /(?<=[a-z./_])(?=[A-Z])|(?<=[./_])/)}
      </span>
    </span>
  );
}
