import { decodeUtf8, encodeUtf8 } from "../../../core/bytes.ts";
import type { Diagnostic } from "../../../core/diagnostic.ts";
import type { RenderedDocument } from "../../dialect.ts";
import type { Behaviours } from "../behaviours.ts";
import { matches } from "../chart/pattern.ts";
import { parseShellPattern } from "../chart/shell-pattern.ts";
import { splitDocuments } from "./split.ts";

const pathInChart = (source: string): string => source.slice(source.indexOf("/") + 1);

/** Tells whether a `# Source:` path is one that the argument of `--show-only` asks for. */
function selector(wanted: string): (source: string) => boolean {
  const { pieces, malformed } = parseShellPattern(wanted);
  return (source) => !malformed && matches(pieces, pathInChart(source));
}

export const selectDocuments = (documents: readonly RenderedDocument[], showOnly: readonly string[]) =>
  showOnly.map(selector).flatMap((selects) => documents.filter(({ source }) => selects(source)));

function notShown(wanted: string, templates: readonly string[]): Diagnostic {
  const message = templates.some(selector(wanted))
    ? `${wanted} renders nothing to show with these values and options`
    : `the chart has no template ${wanted}: give a path such as templates/service.yaml`;
  return { severity: "error", code: "option", message };
}

/** Helm splits its finished output again and picks from that, so a part without a `# Source:` line is lost. */
export function selectOutput(
  manifest: string,
  showOnly: readonly string[],
  templates: readonly string[],
  behaviours: Behaviours,
): { manifest: string; faults: Diagnostic[] } {
  const parts = splitDocuments(encodeUtf8(manifest), behaviours).flatMap((part) => {
    const text = decodeUtf8(part.text);
    const source = /# Source: ([^/]+\/[^\n]+)/.exec(text)?.[1];
    return source === undefined ? [] : { source, text };
  });
  const selected = { manifest: "", faults: [] as Diagnostic[] };
  for (const wanted of showOnly) {
    const selects = selector(wanted);
    const shown = parts.filter(({ source }) => selects(source));
    if (shown.length === 0) selected.faults.push(notShown(wanted, templates));
    for (const { text } of shown) selected.manifest += `---\n${text}\n`;
  }
  return selected;
}
