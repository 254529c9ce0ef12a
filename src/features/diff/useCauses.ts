import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { MASK } from "../../credentials/mask.ts";
import { differences } from "../../fields/difference.ts";
import { stack } from "../../fields/merge.ts";
import { readingOf, readValuesFile } from "../../fields/read.ts";
import { type Value, valueAt } from "../../fields/value.ts";
import type { ResourceDiff } from "../../kubernetes/comparison/model.ts";
import { fieldTreeQuery, useChart } from "../../state/chart/chart.ts";
import { currentConventions } from "../../state/chart/conventions.ts";
import { queryClient } from "../../state/queries.ts";
import { type SettledRender, sideOf, useSettled } from "../../state/output/settled.ts";
import type { Subject } from "../../worker/inspector/questions.ts";
import {
  type Cause,
  causeOf,
  type ComparedValues,
  differencesBehind,
  distinct,
  type TracedLine,
  valueThatGives,
} from "./causes.ts";
import { type Change, comesOrGoes, type Pair } from "./rows.ts";

/** Enough to meet the values of a block, while a whole dashboard is not traced. */
const LINES_TRACED = 40;

const valuesOf = (defaults: Value | undefined, { values, settings }: Subject) =>
  stack(
    defaults,
    values.map(({ text }) => readValuesFile(text, readingOf(currentConventions(), settings.helmVersion)).value),
    currentConventions().merging,
  );

function compareValues({ id, current, baseline, inspector }: SettledRender): Promise<ComparedValues> {
  return queryClient.fetchQuery({
    queryKey: ["compared values", id],
    gcTime: 1000,
    queryFn: async () => {
      const { helmVersion } = current.settings;
      const { defaults } = await queryClient.ensureQueryData(fieldTreeQuery(useChart.getState().chart, helmVersion));
      const after = valuesOf(defaults, current);
      if (!baseline) return { before: undefined, after, differences: [] };
      const old = baseline.inspector === inspector ? defaults : await baseline.inspector.defaults(helmVersion);
      const before = valuesOf(old, baseline.subject);
      return { before, after, differences: differences(before, after) };
    },
  });
}

async function trace(
  render: SettledRender,
  side: Subject["side"],
  id: string | undefined,
  pairs: Pair[],
  signal: AbortSignal,
): Promise<TracedLine[]> {
  const asked = sideOf(render, side);
  if (!asked || id === undefined || pairs.length === 0) return [];
  const lines = pairs.map((pair) => {
    const { line, decodedLine } = (side === "current" ? pair.after : pair.before)!;
    return { id, line, decodedLine };
  });
  const found = (await asked.inspector.valuesBehind(asked.subject, lines, signal)) ?? [];
  return found.map((behind, at) => ({ ...behind, isAlone: !pairs[at]!.before || !pairs[at]!.after }));
}

/** Pasted manifests come without values, so those that they had are read off their lines. */
function causesInText(pairs: readonly Pair[], lines: readonly TracedLine[], values: Value | undefined): Cause[] {
  const causes = lines.flatMap((line, at) => {
    const { before, after } = pairs[at]!;
    const held = line.values.map((path) => {
      const isLegible = before && after && !before.text.includes(MASK);
      const value = isLegible ? valueThatGives(before.text, after.text, valueAt(values, path)) : undefined;
      return { path, revert: value === undefined ? undefined : { path, value } };
    });
    return held.some(({ revert }) => revert) ? held.filter(({ revert }) => revert) : held;
  });
  return distinct(causes);
}

async function findCauses(
  render: SettledRender,
  diff: ResourceDiff,
  { pairs }: Change,
  signal: AbortSignal,
): Promise<Cause[]> {
  const values = await compareValues(render);
  if (render.baseline && values.differences.length === 0) return [];
  // What lets a whole resource through is around its first lines too.
  const count = comesOrGoes(diff) ? 3 : LINES_TRACED;
  const come = pairs.filter(({ after }) => after).slice(0, count);
  const gone = pairs.filter(({ after }) => !after).slice(0, count);
  const [now, then] = await Promise.all([
    trace(render, "current", diff.id, come, signal),
    trace(render, "baseline", diff.idBefore, gone, signal),
  ]);
  if (!render.baseline) return causesInText(come, now, values.after);
  let found = differencesBehind([...now, ...then], values.differences);
  if (found.length === 0) {
    const replaced = come.filter(({ before }) => before);
    found = differencesBehind(await trace(render, "baseline", diff.idBefore, replaced, signal), values.differences);
  }
  const isOtherChart = render.baseline.inspector !== render.inspector;
  return found.map((difference) => {
    const cause = causeOf(difference, values);
    // A key that only one of two versions has cannot be set to what the other has.
    const isInBoth = [values.before, values.after].every((side) => valueAt(side, cause.path) !== undefined);
    const isOwn = valueAt(valuesOf(undefined, render.current), cause.path) !== undefined;
    return !isOtherChart || isInBoth || isOwn ? cause : { ...cause, revert: undefined };
  });
}

/** Worked out when typing pauses. Until then the last answer stands, and `isCurrent` is false. */
export function useCauses(diff: ResourceDiff, change: Change): { causes: Cause[] | undefined; isCurrent: boolean } {
  const render = useSettled((state) => state.render);
  const { data, isPlaceholderData } = useQuery({
    queryKey: render ? ["causes", render.id, diff.id, change.key, change.pairs.length] : ["causes"],
    queryFn: render ? ({ signal }) => findCauses(render, diff, change, signal) : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 5000,
  });
  return { causes: data, isCurrent: !isPlaceholderData };
}
