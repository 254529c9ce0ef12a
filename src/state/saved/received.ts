// Turns a link or a file into a workspace, with the recipient's leave at each step that needs it.
import { quote } from "shlex";
import { failure } from "../../core/diagnostic.ts";
import { checkArchiveSize } from "../../engine/helm/chart/archive-quota.ts";
import { shownUrl, SourceFailure } from "../../sources/failure.ts";
import { addressOf, type ChartAddress, type ChartReference, hostsOf, labelOf } from "../../sources/reference.ts";
import { valuesText } from "../../sources/values-text.ts";
import type { SavedChart, WorkspaceDocument } from "../../workspace/document.ts";
import { MOST_BYTES, unseal } from "../../workspace/envelope.ts";
import { linkFragment } from "../../workspace/fragment.ts";
import { addressInPlainLink } from "../../workspace/plain-link.ts";
import { chartsOf, mapCharts } from "../../workspace/reach.ts";
import type { LoadedChart } from "../chart/chart.ts";
import { loadDocument, savedChart } from "./document.ts";
import { startAfresh } from "../chart/opening.ts";
import { loadPublished } from "../chart/published.ts";
import type { Ask } from "./receiving.ts";

type Published = ChartAddress | ChartReference;

const placeOf = (chart: Published): string =>
  chart.kind === "github" ? `github.com/${chart.repository}` : shownUrl(chart.url);

async function download(wanted: Published, ask: Ask, signal: AbortSignal, command?: string): Promise<LoadedChart> {
  try {
    const { source, reference } = await loadPublished(wanted, signal);
    return { input: source, reference };
  } catch (error) {
    // The command that opens only the chart would leave the link's values behind.
    const hasCommand = command && error instanceof SourceFailure && error.trouble.command;
    const shown = hasCommand ? new SourceFailure(error.message, { ...error.trouble, command }) : error;
    const choice = await ask("trouble", { label: labelOf(wanted), error: shown });
    if (choice instanceof File) {
      checkArchiveSize(choice.name, choice.size);
      return { input: { archive: new Uint8Array(await choice.arrayBuffer()), name: choice.name } };
    }
    return download(choice === "current" && "digest" in wanted ? addressOf(wanted) : wanted, ask, signal, command);
  }
}

/** The only way from a link to the network. */
async function downloadAll(charts: readonly Published[], ask: Ask, signal: AbortSignal, fragment?: string) {
  const loaded: LoadedChart[] = [];
  if (charts.length === 0) return loaded;
  await ask("consent", {
    charts: charts.map((chart) => ({ label: labelOf(chart), address: placeOf(chart) })),
    hosts: [...new Set(charts.flatMap(hostsOf))],
  });
  const link = fragment && `${location.origin}${location.pathname}#${fragment}`;
  for (const chart of charts) loaded.push(await download(chart, ask, signal, link && `chartroom ${quote(link)}`));
  return loaded;
}

async function loadSealed(text: string, carrier: "link" | "file", ask: Ask, signal: AbortSignal) {
  const document = await unseal(text, carrier, (wasWrong) => ask("passphrase", { wasWrong }));
  const published = chartsOf(document).filter(({ source }) => !source);
  const references = published.map(({ reference }) => reference!);
  const loaded = await downloadAll(references, ask, signal, carrier === "link" ? text : undefined);
  const withSource = (chart: SavedChart): SavedChart =>
    chart.source ? chart : { ...savedChart(loaded[published.indexOf(chart)]!), edits: chart.edits };
  return loadDocument({ ...asOpened(mapCharts(document, withSource)), receivedAs: carrier });
}

/** What was shared does not say how the sender's files began, so for the recipient they begin here. */
const asOpened = (document: WorkspaceDocument): WorkspaceDocument =>
  document.files.some(({ opened }) => opened !== undefined) || document.baseline.type === "opened"
    ? document
    : { ...document, files: document.files.map((file) => ({ ...file, opened: file.text })) };

export async function loadLink(fragment: string, ask: Ask, signal: AbortSignal) {
  if (/^[we]\d/.test(fragment)) return loadSealed(fragment, "link", ask, signal);
  const [chart] = await downloadAll([addressInPlainLink(fragment)], ask, signal, fragment);
  return { ...chart!, restore: () => startAfresh({}) };
}

/** It may also hold a whole link, saved from a message. */
export async function loadFile(file: File, ask: Ask, signal: AbortSignal) {
  if (file.size > MOST_BYTES.file) throw failure("limit", `${file.name} is too large to be a workspace file.`);
  const text = valuesText(new Uint8Array(await file.arrayBuffer()), file.name).replace(/\s+/g, "");
  return loadSealed(linkFragment(text) ?? text, "file", ask, signal);
}
