import type { Location } from "../../core/diagnostic.ts";
import { nextTurn } from "../../core/turns.ts";
import type { RenderResult } from "../../engine/dialect.ts";
import type { Stretch } from "../../engine/editing.ts";
import type { Explanation } from "../../engine/explanation.ts";
import { manifestsOf } from "../../kubernetes/manifest.ts";

/** For each line of a manifest, the lines of one file that had a part in it. The one that wrote it comes first. */
export type LineLinks = readonly (readonly number[])[];

export interface FileStudy {
  /** By the manifest's id, for those that the file has a part in. */
  links: ReadonlyMap<string, LineLinks>;
  untaken: readonly Stretch[];
}

/** Lines of the output that are linked before other work gets a turn. */
const LINES_PER_TURN = 500;

export async function linksTo(
  file: string,
  { documents }: RenderResult,
  explanation: Explanation,
  signal: AbortSignal,
): Promise<FileStudy["links"]> {
  const isPrinting = documents.some((document) => document.file === file);
  const manifests = manifestsOf(documents);
  const links = new Map<string, LineLinks>();
  let linked = 0;
  for (const [at, document] of documents.entries()) {
    if (isPrinting && document.file !== file) continue;
    const lines: number[][] = [];
    for (const index of document.text.split("\n").keys()) {
      if (++linked % LINES_PER_TURN === 0) await nextTurn();
      signal.throwIfAborted();
      const why = explanation.line(document, index + 1);
      const parts: { location: Location }[] = why ? [why, ...why.helpers, ...why.callChain, ...why.conditions] : [];
      lines.push(parts.flatMap(({ location }) => (location.file === file ? (location.line ?? []) : [])));
    }
    if (isPrinting || lines.some((each) => each.length > 0)) links.set(manifests[at]!.id, lines);
  }
  return links;
}
