import { ListFilter, Plus, SearchX } from "lucide-react";
import { useEffect, useEffectEvent, useMemo, useState, type KeyboardEvent } from "react";
import type { ValuePath } from "../../core/diagnostic.ts";
import { nodesAlong } from "../../fields/nodes.ts";
import { namesAlong, parseKeys, pathName } from "../../fields/path.ts";
import { withUndeclared, type FieldTree } from "../../fields/tree.ts";
import { useFieldTree } from "../../state/chart.ts";
import { resetValue, setValue } from "../../state/edits.ts";
import { useLayers } from "../../state/layers.ts";
import { useOutput } from "../../state/output.ts";
import { useReveal } from "../../state/reveal.ts";
import { Button } from "../../ui/Button.tsx";
import { EmptyState, Loading } from "../../ui/EmptyState.tsx";
import { FormContext, type EffectView, type FormActions } from "./context.ts";
import { BrokenNotice, RefusedNotice } from "./Notices.tsx";
import { RowList } from "./RowList.tsx";
import { Toolbar } from "./Toolbar.tsx";
import { useFormView, useRows } from "./useFormView.ts";
import { useNodes } from "./useNodes.ts";
import styles from "./ValuesForm.module.css";

/** Every value of the chart, with the user's layers over its defaults. It writes to the active layer. */
export function ValuesForm({ Effect }: { Effect: EffectView }) {
  const tree = useFieldTree();
  return tree ? <Form declared={tree} Effect={Effect} /> : <Loading>Reading the chart's values…</Loading>;
}

/** A text box has an undo history of its own, which must not run beside the file's. */
function handleUndo(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  const { undo, redo } = useLayers.getState();
  (key === "y" || event.shiftKey ? redo : undo)();
}

function Form({ declared, Effect }: { declared: FieldTree; Effect: EffectView }) {
  const [undeclared, setUndeclared] = useState<readonly ValuePath[]>([]);
  const tree = useMemo(() => undeclared.reduce(withUndeclared, declared), [declared, undeclared]);
  const { root, broken } = useNodes(tree);
  const isMissing = (path: ValuePath) =>
    nodesAlong(root, path).length < path.length && !undeclared.some((known) => pathName(known) === pathName(path));
  // A value that the chart demands needs a field, whether or not a file declares it.
  const demanded = useOutput((state) => state.diagnostics).flatMap(({ code, valuePath }) =>
    code === "demand" && valuePath && isMissing(valuePath) ? [valuePath] : [],
  );
  if (demanded.length > 0) setUndeclared([...undeclared, ...demanded]);
  const [view, dispatch] = useFormView();
  const rows = useRows(declared, root, view);
  const [refused, setRefused] = useState<ValuePath>();

  const actions = useMemo((): FormActions => {
    const report = (path: ValuePath, isWritten: boolean) => {
      dispatch({ type: "touch", path });
      setRefused(isWritten ? undefined : path);
    };
    return {
      set: (path, value) => report(path, setValue(tree.defaults, path, value, false)),
      type: (path, value) => report(path, setValue(tree.defaults, path, value, true)),
      reset: (path) => report(path, resetValue(tree.defaults, path)),
      setView: ({ name }, shown) => dispatch({ type: "view", name, view: shown }),
      askForKey: (node) => dispatch({ type: "add", name: node?.name }),
      focus: (path) => dispatch({ type: "focus", path }),
      Effect,
    };
  }, [tree, dispatch, Effect]);

  /** Leads to a field wherever it is, and offers one for a value that no file has yet. */
  const show = (path: ValuePath) => {
    if (isMissing(path)) setUndeclared([...undeclared, path]);
    dispatch({ type: "narrow", query: "", filter: "all" });
    for (const name of namesAlong(path.slice(0, -1))) dispatch({ type: "view", name, view: "open" });
    actions.focus(path);
  };

  const { target, done } = useReveal();
  const onReveal = useEffectEvent(show);
  useEffect(() => {
    if (!target || !("valuePath" in target)) return undefined;
    // The pane is showing this tab meanwhile, and a hidden field cannot take the focus.
    const frame = requestAnimationFrame(() => {
      onReveal(target.valuePath);
      done();
    });
    return () => cancelAnimationFrame(frame);
  }, [target, done]);

  const typedPath = parseKeys(view.query.trim());
  return (
    <FormContext value={actions}>
      <div className={styles.form}>
        <Toolbar
          query={view.query}
          filter={view.filter}
          changes={root.changes}
          onChange={(change) => dispatch({ type: "narrow", ...change })}
          onEnter={() => rows[0] && actions.focus(rows[0].node.path)}
        />
        {broken && <BrokenNotice broken={broken} />}
        {refused && !broken && <RefusedNotice name={pathName(refused)} />}
        <div className={styles.body} onKeyDown={handleUndo} role="presentation">
          {rows.length > 0 ? (
            <RowList
              root={root}
              rows={rows}
              scope={`${view.filter} ${view.query}`}
              focus={view.focus}
              locked={!!broken}
            />
          ) : view.filter === "changed" ? (
            <EmptyState
              icon={ListFilter}
              title={root.changes > 0 ? "No changed value matches" : "Nothing is changed yet"}
              action={<Button onClick={() => dispatch({ type: "narrow", filter: "all" })}>Show all values</Button>}
            >
              Values that differ from the chart's defaults are listed here.
            </EmptyState>
          ) : (
            <EmptyState
              icon={SearchX}
              title="No value matches"
              action={
                typedPath && (
                  <Button icon={Plus} onClick={() => show(typedPath)}>
                    Add it as a new value
                  </Button>
                )
              }
            >
              Try part of a path, a word from the help, or a value.
            </EmptyState>
          )}
        </div>
      </div>
    </FormContext>
  );
}
