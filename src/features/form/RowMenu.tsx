import {
  ArrowDown,
  ArrowUp,
  BookOpen,
  CircleSlash,
  Code,
  Copy,
  CopyPlus,
  Ellipsis,
  Eraser,
  Lightbulb,
  Pencil,
  RotateCcw,
  Trash2,
} from "lucide-react";
import type { FormNode } from "../../fields/nodes.ts";
import { isBlank, isMap, sameValue, sizeOf, type Value } from "../../fields/value.ts";
import { currentConventions } from "../../state/chart/conventions.ts";
import { useLayers } from "../../state/values/layers.ts";
import { copyText } from "../../state/notice.ts";
import { classes } from "../../ui/classes.ts";
import { ActionMenu, SEPARATOR, type Action, type MenuEntry } from "./ActionMenu.tsx";
import { emptyLike, hasDefault } from "./blanks.ts";
import { useFormActions, type FormActions } from "./context.ts";
import { canBeNamed, duplicateItem, exampleInsertion, itemMove } from "./entries.ts";
import { KINDS } from "./kinds.ts";
import type { Naming } from "./NamePrompt.tsx";
import styles from "./Row.module.css";

export const editAsYaml = (node: FormNode, actions: FormActions): Action => ({
  label: "Edit as YAML",
  icon: Code,
  run: () => {
    actions.setView(node, "yaml");
    actions.focus(node.path);
  },
});

const ifPossible = (action: Omit<Action, "run">, run: (() => void) | false | undefined): Action[] =>
  run ? [{ ...action, run }] : [];

function generalActions(node: FormNode, actions: FormActions): Action[] {
  const { field, url } = node.shape?.landing ?? {};
  return [
    editAsYaml(node, actions),
    ...ifPossible({ label: "Insert example", icon: Lightbulb }, exampleInsertion(actions, node)),
    { label: "Copy path", icon: Copy, run: () => void copyText("the path", node.name) },
    ...ifPossible(
      { label: "Kubernetes reference", icon: BookOpen, hint: field },
      url !== undefined && (() => window.open(url, "_blank", "noreferrer")),
    ),
  ];
}

function entryActions(node: FormNode, actions: FormActions, onName: (naming: Naming) => void): Action[] {
  const key = node.path.at(-1);
  if (typeof key === "number") {
    return [
      { label: "Duplicate", icon: CopyPlus, run: () => duplicateItem(actions, node, key) },
      ...ifPossible({ label: "Move up", icon: ArrowUp, keys: "Alt+↑" }, itemMove(actions, node.path, -1)),
      ...ifPossible({ label: "Move down", icon: ArrowDown, keys: "Alt+↓" }, itemMove(actions, node.path, 1)),
    ];
  }
  if (!canBeNamed(node)) return [];
  return [
    { label: "Duplicate", icon: CopyPlus, run: () => onName("Duplicate") },
    { label: "Rename", icon: Pencil, keys: "F2", run: () => onName("Rename") },
  ];
}

const becoming =
  ({ path }: FormNode, actions: FormActions, value: Value | undefined) =>
  () => {
    actions.set(path, value);
    actions.focus(path);
  };

function blankActions(node: FormNode, actions: FormActions): Action[] {
  const { path, value, inherited } = node;
  const isOwn = node.layers[useLayers.getState().active] !== undefined;
  const isRemovable = node.isInWhole || (isOwn && inherited === undefined);
  const {
    merging,
    words: { tool },
  } = currentConventions();
  const receiver = merging === "whole" ? `${tool} gets` : "Templates get";
  const unset = () => {
    actions.reset(path);
    actions.focus(path);
  };
  const emptyHint =
    isMap(value) && sizeOf(inherited) > 0 && !node.isWhole
      ? "Helm merges maps, so each default key gets a null"
      : `${receiver} ${isMap(value) ? "{}" : typeof value === "string" ? '""' : "[]"}`;
  return [
    ...ifPossible(
      { label: "Unset", icon: RotateCcw, hint: `${tool} uses the default` },
      isOwn && !isRemovable && unset,
    ),
    ...ifPossible(
      { label: "Set to empty", icon: Eraser, hint: emptyHint },
      !isBlank(value) && emptyLike(value) !== undefined && becoming(node, actions, emptyLike(value)),
    ),
    ...ifPossible(
      hasDefault(node)
        ? { label: "Remove with null", icon: CircleSlash, hint: "Helm deletes the key and its default" }
        : { label: "Set to null", icon: CircleSlash, hint: `${receiver} no value` },
      value !== null && becoming(node, actions, null),
    ),
    ...ifPossible({ label: "Remove", icon: Trash2 }, isRemovable && becoming(node, actions, undefined)),
  ];
}

function kindActions(node: FormNode, actions: FormActions): MenuEntry[] {
  if (!isBlank(node.value)) return [];
  const others = KINDS.filter(({ initial }) => !sameValue(initial, node.value));
  return [
    "Change to",
    ...others.map(({ label, icon, initial }) => ({ label, icon, run: becoming(node, actions, initial) })),
  ];
}

interface RowMenuProps {
  node: FormNode;
  disabled: boolean;
  onName: (naming: Naming) => void;
}

export function RowMenu({ node, disabled, onName }: RowMenuProps) {
  const actions = useFormActions();
  const items = () =>
    [
      generalActions(node, actions),
      entryActions(node, actions, onName),
      blankActions(node, actions),
      kindActions(node, actions),
    ]
      .flatMap((group): MenuEntry[] => (group.length > 0 ? [SEPARATOR, ...group] : []))
      .slice(1);
  return (
    <ActionMenu
      items={items}
      icon={Ellipsis}
      className={classes(styles.icon, styles.quiet)}
      aria-label={`Actions for ${node.name}`}
      disabled={disabled}
    />
  );
}
