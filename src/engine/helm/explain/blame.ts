import type { Diagnostic } from "../../../core/diagnostic.ts";
import { excerptAround } from "../../../core/excerpt.ts";
import type { Fault } from "../../gotemplate/fault.ts";
import type { FinishedRender } from "../render.ts";
import type { FileRun } from "../templates.ts";
import { callsAbove, locationOf, partsOf } from "./lines.ts";
import { keysOf, pathOf, Provenance } from "./provenance.ts";
import type { Traces } from "./traces.ts";

/** Tracing is slow beside rendering, and the first faults matter most. */
const MOST_TRACED_FILES = 12;

/** The faults of each file that has any, with the values to blame where a trace can tell them. */
export function blamedFaults({ root, runs }: FinishedRender, traces: Traces): (readonly Fault[])[] {
  const faulty = runs.filter(({ outcome }) => outcome.faults.length > 0);
  traces.extend(root, runs, faulty.filter(({ reads }) => reads).slice(0, MOST_TRACED_FILES));
  const known = traces.known(runs);
  return faulty.map((run) =>
    run.outcome.faults.map((fault, i) => ({ ...fault, valuePath: known.get(run)?.faults[i]?.valuePath })),
  );
}

/** Leads from a line of invalid output back to the template line that wrote it. */
export function tracedToTemplate(diagnostic: Diagnostic, { root, runs }: FinishedRender, traces: Traces): Diagnostic {
  const isCulprit = ({ job, rendered }: FileRun) => rendered && job.template.file === diagnostic.location?.file;
  const run = runs.find(isCulprit);
  if (!run || !diagnostic.output) return diagnostic;
  traces.extend(root, runs, [run]);
  const line = traces.known(runs).get(run)?.output?.lines[diagnostic.output.line - 1];
  if (!line?.site) return diagnostic;
  const location = locationOf(line.site, line.offset);
  const value = partsOf(line).values.at(-1);
  return {
    ...diagnostic,
    location,
    excerpt: excerptAround(line.site.template.source.text, location.line!, location.column),
    ...(line.site.caller && { callChain: callsAbove(line.site) }),
    ...(value && { valuePath: pathOf(value.keys) }),
  };
}

/** Names each value as the user's files address it, and places a schema violation at the line that sets its value. */
export function withValuesPlaced(
  diagnostics: readonly Diagnostic[],
  { root, options, behaviours }: FinishedRender,
): Diagnostic[] {
  const provenance = new Provenance(root.chart, options, behaviours);
  return diagnostics.map(({ valuePath, ...diagnostic }) => {
    if (!valuePath?.length) return diagnostic;
    const { path, location } = provenance.sourceOf(keysOf(valuePath));
    return { ...(location && { location }), ...diagnostic, valuePath: path };
  });
}
