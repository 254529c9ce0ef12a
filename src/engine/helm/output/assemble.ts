import { decodeUtf8 } from "../../../core/bytes.ts";
import type { RenderOptions, RenderResult } from "../../dialect.ts";
import type { Behaviours } from "../behaviours.ts";
import type { RenderedFile } from "../scope.ts";
import type { ResolvedChart } from "../values/resolve.ts";
import { crdsOf } from "./crds.ts";
import type { Printable } from "./documents.ts";
import { layoutOf, NOTES } from "./layout.ts";
import { selectDocuments, selectOutput } from "./show-only.ts";
import { trimSpaceEnd } from "../../../core/space.ts";

export type Output = Omit<RenderResult, "clusterQueries">;

/** The chart's own come first, where Helm's order is random. */
function joinNotes(files: readonly RenderedFile[], { root }: ResolvedChart, { renderSubchartNotes }: RenderOptions) {
  const own = files.filter(({ template }) => template.name === `${root.name}/templates/${NOTES}`);
  const shown = renderSubchartNotes ? own.concat(files.filter((file) => !own.includes(file))) : own;
  return decodeUtf8(shown.reduce((notes, { text }) => (notes ? `${notes}\n${text}` : text), ""));
}

/** Helm trims the end of all that precedes the hooks, and adds a line feed even to nothing. */
function printTrimmed(last: Printable | undefined): string {
  if (!last) return "\n";
  const kept = trimSpaceEnd(last.bytes);
  const surplus = decodeUtf8(last.bytes.slice(kept.length)).length + (kept ? 1 : 2);
  return surplus === 1 ? last.printed : `${last.printed.slice(0, -surplus)}\n`;
}

// `+` makes a rope of the pieces, where `join` would copy megabytes at each edit.
function print(resources: readonly Printable[], hooks: readonly Printable[]): string {
  let manifest = "";
  for (let i = 0; i < resources.length - 1; i++) manifest += resources[i]!.printed;
  manifest += printTrimmed(resources.at(-1));
  for (const hook of hooks) manifest += hook.printed;
  return manifest;
}

/** Splits, sorts and prints the rendered files as `helm template` does. */
export function assembleOutput(
  renderedFiles: readonly RenderedFile[],
  resolved: ResolvedChart,
  options: RenderOptions,
  behaviours: Behaviours,
): Output {
  const layout = layoutOf(resolved.root.chart, renderedFiles, behaviours);
  const diagnostics = layout.faults;
  const resources = options.includeCrds ? [...crdsOf(resolved.root), ...layout.resources] : layout.resources;
  const hooks = layout.hooks.filter(
    ({ document }) => !options.noHooks && !(options.skipTests && document.role === "test"),
  );
  const documents = resources.concat(hooks).map((each) => each.document);
  const notes = joinNotes(layout.notesFiles, resolved, options);
  if (diagnostics.length > 0) return { manifest: undefined, documents, notes, diagnostics };
  const manifest = print(resources, hooks);
  if (!options.showOnly?.length) return { manifest, documents, notes, diagnostics };

  const templates = renderedFiles.map(({ template }) => decodeUtf8(template.name));
  const selected = selectOutput(manifest, options.showOnly, templates, behaviours);
  return {
    manifest: selected.faults.length > 0 ? undefined : selected.manifest,
    documents: selectDocuments(documents, options.showOnly),
    notes,
    diagnostics: selected.faults,
  };
}
