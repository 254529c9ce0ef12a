import { replaceEqualDeep } from "@tanstack/react-query";
import { useMemo } from "react";
import { create } from "zustand";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { spliceBetween } from "../../fields/splice.ts";
import { sameValue, valueAt } from "../../fields/value.ts";
import type { Fix } from "../../problems/fix.ts";
import { marksOf } from "../../problems/marks.ts";
import { unusedKeyWarning } from "../../problems/unused-keys.ts";
import { useBreaches } from "../values/breaches.ts";
import { currentFieldTree, useChart } from "../chart/chart.ts";
import { useChecks } from "./checks.ts";
import { applyChanges, applyMove, valuesIn } from "../values/edits.ts";
import { useLayers } from "../values/layers.ts";
import { useOutput } from "./output.ts";
import { useSettled } from "./settled.ts";

export interface Problem extends Diagnostic {
  /** With several, they are equally likely. */
  fixes?: Fix[];
  /** Its value has been edited since it was found, or the values no longer render. */
  isOutdated?: boolean;
}

/** One undo step. */
export function applyFix(fix: Fix): void {
  if ("from" in fix) return applyMove(fix);
  const defaults = currentFieldTree()?.defaults ?? null;
  applyChanges(defaults, [{ path: fix.to, value: fix.value, isExample: false }]);
}

interface Found {
  unusedKeys: readonly Problem[];
  /** The errors and warnings of the checks, at the values behind them. */
  marks: readonly Problem[];
}

const NONE: Found = { unusedKeys: [], marks: [] };
const useFound = create<Found>(() => NONE);

const show = (found: Partial<Found>) => useFound.setState((state) => replaceEqualDeep(state, { ...state, ...found }));

/** The render's diagnostics, and a warning for each value that the chart never reads, or that breaks its bounds. */
export function useChartProblems(): readonly Problem[] {
  const diagnostics = useOutput((state) => state.diagnostics);
  const unusedKeys = useFound((state) => state.unusedKeys);
  const breaches = useBreaches(
    diagnostics,
    useFound((state) => state.marks),
  );
  return useMemo(() => [...diagnostics, ...unusedKeys, ...breaches], [diagnostics, unusedKeys, breaches]);
}

/** All that the form and the editor mark. */
export function useProblems(): readonly Problem[] {
  const ofChart = useChartProblems();
  const marks = useFound((state) => state.marks);
  return useMemo(() => [...ofChart, ...marks], [ofChart, marks]);
}

const lastLineOf = (text: string): number => text.split("\n").length;

/** A problem stands while its key does, and does not blink during typing. */
function carriedOver(problems: readonly Problem[], layer: number, before: string, after: string): Problem[] {
  const values = valuesIn(after);
  const { start, end, text } = spliceBetween(before, after);
  const lastEdited = lastLineOf(before.slice(0, end));
  const shift = lastLineOf(text) - lastLineOf(before.slice(start, end));
  const firstShifted = end === 0 || before[end - 1] === "\n" ? lastEdited : lastEdited + 1;
  return problems.flatMap((problem) => {
    const { location, valuePath = [] } = problem;
    if (location?.layer !== layer) return problem;
    if (valueAt(values, valuePath) === undefined) return [];
    const { line = 0 } = location;
    return shift !== 0 && line >= firstShifted
      ? { ...problem, location: { ...location, line: line + shift } }
      : problem;
  });
}

const outdate = (mark: Problem): Problem => (mark.isOutdated ? mark : { ...mark, fixes: [], isOutdated: true });

const unlessSame = (fresh: readonly Problem[], old: readonly Problem[]) =>
  fresh.length === old.length && fresh.every((problem, at) => problem === old[at]) ? old : fresh;

function afterEdit(marks: readonly Problem[], before: string, after: string): Problem[] {
  const [old, now] = [valuesIn(before), valuesIn(after)];
  const isEdited = ({ valuePath = [] }: Problem) => !sameValue(valueAt(old, valuePath), valueAt(now, valuePath));
  return marks.map((mark) => (isEdited(mark) ? outdate(mark) : mark));
}

useLayers.subscribe(({ layers, profile }, previous) => {
  // A problem and its fixes name their file by its place.
  if (profile.fileIds !== previous.profile.fileIds) return show(NONE);
  layers.forEach(({ text }, layer) => {
    const { unusedKeys, marks } = useFound.getState();
    const before = previous.layers[layer]?.text ?? "";
    if (unusedKeys.length + marks.length === 0 || text === before) return;
    useFound.setState({
      unusedKeys: unlessSame(carriedOver(unusedKeys, layer, before, text), unusedKeys),
      marks: unlessSame(carriedOver(afterEdit(marks, before, text), layer, before, text), marks),
    });
  });
});

let search: AbortController | undefined;

async function findUnusedKeys(): Promise<void> {
  search?.abort();
  const { render } = useSettled.getState();
  const layers = render?.current.values ?? [];
  if (!render || layers.every(({ text }) => text === "")) return;
  const { signal } = (search = new AbortController());
  const keys = await render.inspector.ask(render.current, "unusedKeys", null, signal);
  if (signal.aborted) return;
  const unusedKeys = (keys ?? []).map((key) =>
    unusedKeyWarning(key, valuesIn(layers[key.location.layer ?? 0]?.text ?? "")),
  );
  show({ unusedKeys });
}

useSettled.subscribe(() => void findUnusedKeys());
useChecks.subscribe(({ report, status }) => {
  if (status !== "pending") show({ marks: report && status === "current" ? marksOf(report) : [] });
});
useOutput.subscribe(({ status }) => {
  if (status !== "rendered") show({ marks: useFound.getState().marks.map(outdate) });
});
useChart.subscribe(() => show(NONE));
// This module loads with the workbench, perhaps after the first render has settled.
void findUnusedKeys();
