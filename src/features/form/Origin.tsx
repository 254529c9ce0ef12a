import { Layers } from "lucide-react";
import type { FormNode } from "../../fields/nodes.ts";
import { useLayers } from "../../state/values/layers.ts";
import styles from "./Row.module.css";
import { maskedSummary } from "./secrets.ts";

/** What a changed value was, and which other layer sets it. */
export function Origin({ node }: { node: FormNode }) {
  const { setBy, edited, inherited, changes } = node;
  const layer = useLayers(({ layers, active }) => {
    const isElsewhere = setBy !== undefined && (setBy > active || (setBy < active && changes > 0));
    return isElsewhere ? layers[setBy]?.name : undefined;
  });
  if (layer !== undefined && setBy !== undefined) {
    return (
      <button
        type="button"
        className={styles.layer}
        title={`Set in ${layer}. Edit that file`}
        onClick={() => useLayers.getState().select(setBy)}
      >
        <Layers />
        <span>{layer}</span>
      </button>
    );
  }
  if (!edited) return null;
  const was =
    inherited === undefined
      ? "added"
      : `was ${inherited === null && node.chartDefault === null ? "not set" : maskedSummary(node, inherited)}`;
  return (
    <span className={styles.was} title={was}>
      <span>{was}</span>
    </span>
  );
}
