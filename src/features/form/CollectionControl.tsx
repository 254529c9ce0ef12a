import { Plus } from "lucide-react";
import type { FormNode } from "../../fields/nodes.ts";
import { pathName } from "../../fields/path.ts";
import { nextItem, typesOf } from "../../fields/starting-value.ts";
import { childOf, isCollection, isList, isMap, type Value } from "../../fields/value.ts";
import { Button } from "../../ui/Button.tsx";
import { classes } from "../../ui/classes.ts";
import { ActionMenu } from "./ActionMenu.tsx";
import { blankLabel } from "./blanks.ts";
import { useFormActions } from "./context.ts";
import controlStyles from "./Controls.module.css";
import { KINDS } from "./kinds.ts";
import styles from "./Row.module.css";
import { editAsYaml } from "./RowMenu.tsx";
import type { View } from "./rows.ts";
import { summary } from "./summary.ts";

/** Whether it is null, and can only become a list or a map. */
export function awaitsEntries({ value, shape, chartDefault }: FormNode): boolean {
  if (value !== null) return false;
  const types = typesOf(shape);
  return isCollection(chartDefault) || (types.length > 0 && types.every((type) => type === "list" || type === "map"));
}

/** The way to add to a list or a map. */
export function CollectionControl({ node, view, disabled }: { node: FormNode; view: View; disabled: boolean }) {
  const actions = useFormActions();
  const { name, path, value, children, shape, chartDefault } = node;
  const model = value ?? chartDefault;
  const takesItems = isCollection(model) ? isList(model) : typesOf(shape)[0] === "list";

  const addItem = (item: Value) => {
    const itemPath = [...path, children.length];
    actions.set(itemPath, item);
    actions.setView(node, "open");
    // An empty map is of no use until it has a key.
    if (isMap(item) && item.size === 0) actions.askForKey({ name: pathName(itemPath) });
    else actions.focus([...itemPath, ...(isMap(item) ? [...item.keys()].slice(0, 1) : [])]);
  };
  const last = children.at(-1);
  const next = () => (takesItems ? nextItem(shape?.items, last?.value) : undefined);
  const add = () => {
    const item = next();
    if (item !== undefined) return addItem(item);
    actions.setView(node, "open");
    actions.askForKey(node);
  };

  const text = takesItems ? "Add item" : "Add key";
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
      {takesItems && next() === undefined ? (
        <ActionMenu {...empty} items={[...kinds, editAsYaml(node, actions)]} />
      ) : (
        <Button {...empty} variant="ghost" size="sm" onClick={add} />
      )}
      <span className={controlStyles.blank}>{blankLabel(node)}</span>
    </div>
  );
}
