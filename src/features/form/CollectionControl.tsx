import { Plus } from "lucide-react";
import type { FormNode } from "../../fields/nodes.ts";
import { childOf, isList, isMap, type Value } from "../../fields/value.ts";
import { Button } from "../../ui/Button.tsx";
import { classes } from "../../ui/classes.ts";
import { ActionMenu } from "./ActionMenu.tsx";
import { useFormActions } from "./context.ts";
import { blankLike, KINDS } from "./kinds.ts";
import styles from "./Row.module.css";
import { editAsYaml } from "./RowMenu.tsx";
import type { View } from "./rows.ts";
import { summary } from "./summary.ts";

/** The way to add to a list or a map. */
export function CollectionControl({ node, view, disabled }: { node: FormNode; view: View; disabled: boolean }) {
  const actions = useFormActions();
  const { name, path, value, children } = node;

  const addItem = (item: Value) => {
    const itemPath = [...path, children.length];
    actions.set(itemPath, item);
    actions.setView(node, "open");
    actions.focus([...itemPath, ...(isMap(item) ? [...item.keys()].slice(0, 1) : [])]);
  };
  const last = children.at(-1);
  const add = () => {
    if (last && isList(value)) return addItem(blankLike(last.value));
    actions.setView(node, "open");
    actions.askForKey(node);
  };

  const text = isList(value) ? "Add item" : "Add key";
  const button = { icon: Plus, disabled, "aria-label": `${text} to ${name}` };
  if (last) {
    return (
      <div className={styles.tally}>
        <Button
          {...button}
          variant="ghost"
          size="sm"
          className={classes(styles.icon, styles.quiet)}
          title={text}
          onClick={add}
        />
        {view === "closed" && childOf(value, "enabled") === false
          ? "off"
          : (view === "closed" || isList(value)) && summary(value)}
      </div>
    );
  }
  const empty = { ...button, name, className: styles.add, children: text };
  const kinds = KINDS.map(({ label, icon, initial }) => ({ label, icon, run: () => addItem(initial) }));
  return (
    <div className={styles.control}>
      {isList(value) ? (
        <ActionMenu {...empty} items={[...kinds, editAsYaml(node, actions)]} />
      ) : (
        <Button {...empty} variant="ghost" size="sm" onClick={add} />
      )}
    </div>
  );
}
