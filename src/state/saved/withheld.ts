import { memoized } from "../../core/memoized.ts";
import type { Manifest } from "../../kubernetes/manifest.ts";
import type { Withheld } from "../../workspace/document.ts";
import { type Answers, fill, stillWithheld } from "../../workspace/fill.ts";
import { markersIn } from "../../workspace/markers.ts";
import { type OpenChart, useChart } from "../chart/chart.ts";
import { captureDocument, loadDocument } from "./document.ts";
import { replaceChart } from "../chart/opening.ts";
import { useOutput } from "../output/output.ts";
import { bindingToken } from "../disk/saving.ts";

const markedIn = memoized(({ text }: Manifest) => markersIn(text).map(({ number }) => number));

/** Those that the output needs. A chart may read a file that was taken for a mere document. */
export async function missingCredentials(chart: OpenChart): Promise<Withheld[]> {
  const withheld = await stillWithheld(captureDocument(chart));
  const printed = new Set(useOutput.getState().output?.manifests.flatMap(markedIn));
  return withheld.filter(({ number, isOptional }) => !isOptional || printed.has(number));
}

export async function fillWithheld(chart: OpenChart, answers: Answers): Promise<void> {
  const before = captureDocument(chart);
  const filled = await fill(before, answers);
  if (filled.chart !== before.chart && !(await replaceChart(chart.description.name, () => loadDocument(filled))))
    return;
  // The user may have typed on while the chart was opening.
  const latest = await fill(captureDocument(useChart.getState().chart!), answers);
  (await loadDocument(latest, bindingToken())).restore();
}
