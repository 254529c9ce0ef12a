import { useMemo } from "react";
import { droppedItems, withDropped } from "../../fields/dropped.ts";
import type { FormNode } from "../../fields/nodes.ts";
import { childShape } from "../../fields/shape.ts";
import { childOf, isCollection, isList, isMap, type Value } from "../../fields/value.ts";
import { currentConventions } from "../../state/chart/conventions.ts";
import { Button } from "../../ui/Button.tsx";
import { useFormActions } from "./context.ts";
import styles from "./Controls.module.css";
import { maskedSummary } from "./secrets.ts";

const MAX_SHOWN = 5;
const MAX_KEYS = 3;

/** An item by its name, or else by its first few plain values. */
function describe(list: FormNode, index: number, item: Value): string {
  const path = [...list.path, index];
  const shape = list.shape?.items;
  if (!isMap(item)) return maskedSummary({ path, shape }, item);
  const name = childOf(item, "name");
  if (typeof name === "string" && name !== "") return name;
  return [...item]
    .sort(([, a], [, b]) => Number(isCollection(a)) - Number(isCollection(b)))
    .slice(0, MAX_KEYS)
    .map(([key, part]) => `${key}: ${maskedSummary({ path: [...path, key], shape: childShape(shape, key) }, part)}`)
    .join(", ");
}

/** Helm replaces a list whole, so the user's may hide items that they meant to add to. */
export function DroppedItems({ node, disabled }: { node: FormNode; disabled: boolean }) {
  const actions = useFormActions();
  const { path, value } = node;
  const defaults = node.edited && isList(node.inherited) ? node.inherited : node.chartDefault;
  const mayHide = node.changes > 0 && !node.isInWhole;
  const dropped = useMemo(
    () => (mayHide && isList(defaults) && isList(value) ? droppedItems(defaults, value) : undefined),
    [mayHide, defaults, value],
  );
  if (!dropped?.size || !isList(value)) return null;

  const keep = () => {
    actions.set(path, withDropped(value, dropped));
    actions.focus(path);
  };
  return (
    <div className={styles.dropped}>
      <p>
        {currentConventions().words.tool} replaces lists whole, so yours drops {dropped.size} default{" "}
        {dropped.size === 1 ? "item" : "items"}:
      </p>
      <Button size="sm" disabled={disabled} onClick={keep}>
        Keep the defaults
      </Button>
      <ul aria-label={`Dropped from ${node.name}`}>
        {[...dropped].slice(0, MAX_SHOWN).map(([index, item]) => (
          <li key={index}>{describe(node, index, item) || "empty"}</li>
        ))}
        {dropped.size > MAX_SHOWN && <li>and {dropped.size - MAX_SHOWN} more</li>}
      </ul>
    </div>
  );
}
