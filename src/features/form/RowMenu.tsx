import { CircleSlash, Code, Copy, Ellipsis, Trash2 } from "lucide-react";
import { isInList, type FormNode } from "../../fields/nodes.ts";
import { isBlank, sameValue, type Value } from "../../fields/value.ts";
import { classes } from "../../ui/classes.ts";
import { ActionMenu, type Action } from "./ActionMenu.tsx";
import { useFormActions, type FormActions } from "./context.ts";
import { KINDS } from "./kinds.ts";
import styles from "./Row.module.css";

export const editAsYaml = (node: FormNode, actions: FormActions): Action => ({
  label: "Edit as YAML",
  icon: Code,
  run: () => {
    actions.setView(node, "yaml");
    actions.focus(node.path);
  },
});

export function RowMenu({ node, disabled }: { node: FormNode; disabled: boolean }) {
  const actions = useFormActions();
  const { name, path, value } = node;
  const become = (next: Value | undefined) => () => {
    actions.set(path, next);
    actions.focus(path);
  };

  const items: (Action | string)[] = [
    editAsYaml(node, actions),
    { label: "Copy path", icon: Copy, run: () => void navigator.clipboard.writeText(name) },
  ];
  if (node.inherited === undefined || isInList(node)) {
    items.push({ label: "Remove", icon: Trash2, run: become(undefined) });
  } else if (value !== null) {
    items.push({ label: "Remove with null", icon: CircleSlash, run: become(null) });
  }
  if (isBlank(value)) {
    const others = KINDS.filter(({ initial }) => !sameValue(initial, value));
    items.push("Change to", ...others.map(({ label, icon, initial }) => ({ label, icon, run: become(initial) })));
  }
  return (
    <ActionMenu
      items={items}
      icon={Ellipsis}
      className={classes(styles.icon, styles.quiet)}
      aria-label={`Actions for ${name}`}
      disabled={disabled}
    />
  );
}
