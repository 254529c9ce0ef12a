import type { Diagnostic } from "../../../core/diagnostic.ts";
import type { RenderedDocument } from "../../dialect.ts";
import type { Behaviours } from "../behaviours.ts";
import type { RenderedFile } from "../scope.ts";
import { documentsOf, type Printable } from "./documents.ts";
import { sortedByKind } from "./order.ts";

export const NOTES = "NOTES.txt";

/** The documents of all the rendered files, in Helm's order. */
export interface Layout {
  files: readonly RenderedFile[];
  /** The documents of each of `files`. */
  contents: readonly (readonly Printable[])[];
  resources: readonly Printable[];
  hooks: readonly Printable[];
  notesFiles: readonly RenderedFile[];
  faults: readonly Diagnostic[];
}

const isNotes = ({ template }: RenderedFile): boolean => template.name.endsWith(NOTES);

const isHook = ({ role }: RenderedDocument): boolean => role !== "resource";

function layOut(files: readonly RenderedFile[], behaviours: Behaviours): Layout {
  const read = files.map((file) => (isNotes(file) ? undefined : documentsOf(file, behaviours)));
  const byName = read
    .filter((each) => each !== undefined)
    .sort((a, b) => (a.rendered.template.name < b.rendered.template.name ? -1 : 1));
  const all = byName.flatMap(({ printables }) => printables);
  const sorted = (hooks: boolean) =>
    sortedByKind(
      all.filter(({ document }) => isHook(document) === hooks),
      behaviours,
    );
  return {
    files,
    contents: read.map((each) => each?.printables ?? []),
    resources: sorted(false),
    hooks: sorted(true),
    notesFiles: files.filter(isNotes),
    faults: byName.flatMap(({ fault }) => fault ?? []),
  };
}

const takesSamePlace = (a: Printable, b: Printable): boolean =>
  a.kind === b.kind && isHook(a.document) === isHook(b.document);

/** Most edits change the text of a few documents, and none of their places. Otherwise this gives nothing. */
function patched(last: Layout, files: readonly RenderedFile[], behaviours: Behaviours): Layout | undefined {
  if (files.length !== last.files.length || last.faults.length > 0) return undefined;
  const contents = last.contents.slice();
  const replacements = new Map<Printable, Printable>();
  let { notesFiles } = last;
  for (let i = 0; i < files.length; i++) {
    const file = files[i]!;
    const before = last.files[i]!;
    if (file === before) continue;
    if (file.template !== before.template) return undefined;
    if (isNotes(file)) {
      notesFiles = notesFiles.with(notesFiles.indexOf(before), file);
      continue;
    }
    const { printables, fault } = documentsOf(file, behaviours);
    const earlier = contents[i]!;
    if (fault || printables.length !== earlier.length) return undefined;
    if (!printables.every((each, at) => takesSamePlace(each, earlier[at]!))) return undefined;
    printables.forEach((each, at) => replacements.set(earlier[at]!, each));
    contents[i] = printables;
  }
  const replace = (printables: readonly Printable[]) => printables.map((each) => replacements.get(each) ?? each);
  return { ...last, files, contents, notesFiles, resources: replace(last.resources), hooks: replace(last.hooks) };
}

const lastLayouts = new WeakMap<object, Layout>();

/** `owner` stands for one chart under one Helm version, and its last layout lives as long as it does. */
export function layoutOf(owner: object, files: readonly RenderedFile[], behaviours: Behaviours): Layout {
  const last = lastLayouts.get(owner);
  const layout = (last && patched(last, files, behaviours)) ?? layOut(files, behaviours);
  lastLayouts.set(owner, layout);
  return layout;
}
