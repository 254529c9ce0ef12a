import { decodeUtf8 } from "../../../core/bytes.ts";
import type { Diagnostic } from "../../../core/diagnostic.ts";
import type { RenderOptions, RenderResult } from "../../dialect.ts";
import type { Behaviours } from "../behaviours.ts";
import type { RenderedFile } from "../scope.ts";
import type { ResolvedChart } from "../values/resolve.ts";
import { crdsOf } from "./crds.ts";
import { documentsOf, type Printable } from "./documents.ts";
import { sortedByKind } from "./order.ts";
import { selectDocuments, selectOutput } from "./show-only.ts";
import { trimSpaceEnd } from "./space.ts";

export type Output = Omit<RenderResult, "clusterQueries">;

const NOTES = "NOTES.txt";

const byName = (a: RenderedFile, b: RenderedFile): number => (a.template.name < b.template.name ? -1 : 1);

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
  const notesFiles: RenderedFile[] = [];
  const diagnostics: Diagnostic[] = [];
  const plain: Printable[] = [];
  const hooked: Printable[] = [];
  const file = (each: Printable): void => {
    const { role } = each.document;
    if (role === "resource") plain.push(each);
    else if (!options.noHooks && !(role === "test" && options.skipTests)) hooked.push(each);
  };
  renderedFiles.toSorted(byName).forEach((rendered) => {
    if (rendered.template.name.endsWith(NOTES)) notesFiles.push(rendered);
    else if (rendered.text !== "") {
      const { printables, fault } = documentsOf(rendered, behaviours);
      printables.forEach(file);
      if (fault) diagnostics.push(fault);
    }
  });

  const resources = (options.includeCrds ? crdsOf(resolved.root) : []).concat(sortedByKind(plain, behaviours));
  const hooks = sortedByKind(hooked, behaviours);
  const documents = resources.concat(hooks).map((each) => each.document);
  const notes = joinNotes(notesFiles, resolved, options);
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
