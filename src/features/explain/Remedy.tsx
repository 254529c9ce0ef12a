import { Fragment } from "react";
import type { ValueChange, ValueEffect } from "../../engine/usage.ts";
import { pathName } from "../../fields/path.ts";
import { fromJson, isBlank } from "../../fields/value.ts";
import { useFieldTree } from "../../state/chart/chart.ts";
import { applyChanges } from "../../state/values/edits.ts";
import { useReveal } from "../../state/values/reveal.ts";
import { useSettings } from "../../state/values/settings.ts";
import { Button } from "../../ui/Button.tsx";
import styles from "./FieldEffect.module.css";
import { ValueLink } from "./links.tsx";

type Blocked = Extract<ValueEffect, { type: "held-back" | "overridden" }>;

function stateOf({ value, isExample }: ValueChange): string {
  if (isExample) return "set";
  if (typeof value === "boolean") return value ? "on" : "off";
  return isBlank(fromJson(value)) ? "empty" : JSON.stringify(value);
}

/** What stands in a value's way, as a sentence. */
export function Obstacle({ effect }: { effect: Blocked }) {
  const isOverridden = effect.type === "overridden";
  const states = new Set(effect.changes.map(stateOf));
  const isOneState = states.size === 1 && effect.changes.length > 1 && effect.apiVersions.length === 0;
  const needs = [
    ...effect.changes.map((change) => (
      <Fragment key={pathName(change.path)}>
        <ValueLink path={change.path} />
        {!isOverridden && !isOneState && ` is ${stateOf(change)}`}
      </Fragment>
    )),
    ...effect.apiVersions.map((apiVersion) => (
      <Fragment key={apiVersion}>
        the cluster has <code>{apiVersion}</code>
      </Fragment>
    )),
  ];
  return (
    <>
      {isOverridden ? "Overridden by " : "No effect until "}
      {needs.flatMap((need, at) => (at === 0 ? [need] : [at === needs.length - 1 ? " and " : ", ", need]))}
      {!isOverridden && isOneState && ` are ${[...states][0]}`}
    </>
  );
}

function labelFor(changes: readonly ValueChange[]): string {
  const states = new Set(changes.map(stateOf));
  const only = states.size === 1 ? [...states][0] : undefined;
  return only === "on" || only === "off" ? `Turn ${only}` : only === "empty" ? "Clear" : "Apply";
}

/** Takes the next step. A made-up value is never written: the user is led to its field. */
export function RemedyButton({
  effect: { changes, apiVersions },
  onApplied,
}: {
  effect: Blocked;
  onApplied: () => void;
}) {
  const tree = useFieldTree();
  const certain = changes.filter(({ isExample }) => !isExample);
  const wanted = changes.find(({ isExample }) => isExample);
  const apply = () => {
    if (certain.length > 0) applyChanges(tree?.defaults ?? null, certain);
    else if (wanted) return useReveal.getState().reveal({ valuePath: wanted.path });
    else useSettings.setState((settings) => ({ apiVersions: [...settings.apiVersions, ...apiVersions] }));
    onApplied();
  };
  return (
    <Button size="sm" className={styles.remedy} onClick={apply}>
      {certain.length > 0 ? labelFor(certain) : wanted ? "Set it" : "Add to the cluster"}
    </Button>
  );
}
