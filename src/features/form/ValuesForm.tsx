import { ArrowUp, Plus } from "lucide-react";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import type { ValuePath } from "../../core/diagnostic.ts";
import { counted } from "../../core/wording.ts";
import type { ChartText } from "../../engine/dialect.ts";
import { nodesAlong } from "../../fields/nodes.ts";
import { namesAlong, parseKeys, pathName } from "../../fields/path.ts";
import { pathIn } from "../../fields/search.ts";
import { withUndeclared, type FieldTree } from "../../fields/tree.ts";
import { useFieldTree } from "../../state/chart/chart.ts";
import { activeText, useLayers } from "../../state/values/layers.ts";
import { useOutput } from "../../state/output/output.ts";
import { useProblems } from "../../state/output/problems.ts";
import { useReveal } from "../../state/values/reveal.ts";
import { Button } from "../../ui/Button.tsx";
import { Loading } from "../../ui/EmptyState.tsx";
import { FormContext, type EffectView } from "./context.ts";
import { Demands } from "./Demands.tsx";
import { handleFind, handleUndo } from "./keys.ts";
import { NoRows } from "./NoRows.tsx";
import { BrokenNotice, RefusedNotice } from "./Notices.tsx";
import { placeProblems } from "./problems.ts";
import { RowList } from "./RowList.tsx";
import { SHORTLIST_KEY, type Row } from "./rows.ts";
import { ProminentOffer, startFrom, StartingQuestion } from "./StartingPoints.tsx";
import { Toolbar } from "./Toolbar.tsx";
import { useActions } from "./useActions.ts";
import { useEngagement } from "./useEngagement.ts";
import { isNarrowed, useFormView } from "./useFormView.ts";
import { useNodes } from "./useNodes.ts";
import { useRows } from "./useRows.ts";
import { useSteady } from "./useSteady.ts";
import styles from "./ValuesForm.module.css";

/** Every value of the chart, with the user's layers over its defaults. It writes to the active layer. */
export function ValuesForm({ Effect }: { Effect: EffectView }) {
  const tree = useFieldTree();
  return tree ? <Form declared={tree} Effect={Effect} /> : <Loading>Reading the values…</Loading>;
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
  const diagnostics = useProblems();
  const problems = useMemo(() => placeProblems(root, diagnostics), [root, diagnostics]);
  const { isEngaged, props: engagementProps } = useEngagement();
  const [isScrolled, setScrolled] = useState(false);
  const holdsStill = (isEngaged || isScrolled) && view.focus?.top !== SHORTLIST_KEY;
  const listing = useRows({ tree: declared, root, view, problems, holdsStill });
  const { rows } = listing;
  const [startingPoint, setStartingPoint] = useState<ChartText>();
  const { actions, refused, dismissRefusal } = useActions(tree, dispatch, Effect);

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

  const jump = useSteady(({ key, node }: Pick<Row, "key" | "node">) => {
    dispatch({ type: "narrow", query: "", filter: "all" });
    dispatch({ type: "view", name: key, view: "open" });
    dispatch({ type: "focus", path: node.path, top: key });
  });
  const listAll = useSteady(listing.listAll);
  const enterList = useSteady(() => {
    const first = rows.find(({ kind }) => kind === "value");
    if (first) actions.focus(first.node.path);
  });
  const points = tree.startingPoints;
  const choosePoint = useSteady((point: ChartText) =>
    activeText(useLayers.getState()).trim() === "" ? startFrom(point) : setStartingPoint(point),
  );
  const typedPath = parseKeys(pathIn(view.query));
  const add = typedPath && (
    <Button size="sm" icon={Plus} onClick={() => show(typedPath)}>
      Add it as a new value
    </Button>
  );
  return (
    <FormContext value={actions}>
      <div className={styles.form} onKeyDown={handleFind} role="presentation">
        <Toolbar
          query={view.query}
          filter={view.filter}
          changes={root.changes}
          problems={problems.at.size}
          points={points}
          listAll={listAll}
          dispatch={dispatch}
          onJump={jump}
          onChoosePoint={choosePoint}
          onEnter={enterList}
        />
        <output className="unseen">{isNarrowed(view) && `${counted(rows.length, "row")} listed`}</output>
        {broken && <BrokenNotice broken={broken} />}
        {refused && !broken && <RefusedNotice name={pathName(refused)} onLeave={dismissRefusal} />}
        <div className={styles.work} onKeyDown={handleUndo} role="presentation" {...engagementProps}>
          <Demands
            root={root}
            holdsStill={isEngaged}
            offer={points.length > 0 && <ProminentOffer points={points} onChoose={choosePoint} />}
            onShow={show}
          />
          {listing.isFuzzy && rows.length > 0 && <p className={styles.guess}>Closest matches {add}</p>}
          <div className={styles.body}>
            {rows.length > 0 ? (
              <RowList
                problems={problems}
                rows={rows}
                view={view}
                locked={!!broken}
                dispatch={dispatch}
                onScrolled={setScrolled}
              />
            ) : (
              <NoRows
                filter={view.filter}
                isSearching={view.query.trim() !== ""}
                awaitsActivity={listing.awaitsActivity}
                add={add}
                onShowAll={() => dispatch({ type: "narrow", filter: "all" })}
              />
            )}
            {listing.hasHeldEssentials && (
              <Button
                icon={ArrowUp}
                className={styles.arrival}
                onClick={() => jump({ key: SHORTLIST_KEY, node: root })}
              >
                Show essentials
              </Button>
            )}
          </div>
        </div>
        {startingPoint && <StartingQuestion point={startingPoint} onClose={() => setStartingPoint(undefined)} />}
      </div>
    </FormContext>
  );
}
