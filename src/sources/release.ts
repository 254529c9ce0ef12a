import { LIMITS } from "../core/budget.ts";
import type { Assignment, FileMap, RenderOptions, ValuesLayer } from "../engine/dialect.ts";
import { download, type Remote } from "./download.ts";
import { failedAs, shownUrl, SourceFailure } from "./failure.ts";
import { placeholderFor, reminderOf } from "./placeholder.ts";
import { GITHUB_FILES } from "./reference.ts";
import { withSetFlags } from "./set-flags.ts";
import { valuesText } from "./values-text.ts";

/** One of a release's values files. With no `text`, `url` or `inChart`, only the user has it. */
export interface ValuesOrigin {
  name: string;
  text?: string;
  url?: string;
  inChart?: string;
  optional?: boolean;
}

/** What a pasted command or manifest says besides which chart it installs. */
export interface Release {
  settings: Pick<RenderOptions, "releaseName" | "namespace" | "kubeVersion" | "apiVersions" | "isUpgrade">;
  /** Lowest first. */
  values: ValuesOrigin[];
  assignments: Exclude<Assignment, { kind: "set-file" }>[];
  /** What could not be carried over. */
  notes: string[];
}

const EMPTY_NAME = "values.yaml";

async function fetchValues(remote: Remote, url: string): Promise<string> {
  const isOpenHost = url.startsWith(`${GITHUB_FILES}/`);
  return valuesText((await download(remote, url, { limit: LIMITS.fileBytes, isOpenHost })).bytes, shownUrl(url));
}

/** A file that cannot be had keeps its place in the order, as an empty layer that says what belongs there. */
export async function layersOf(
  remote: Remote,
  release: Release,
  chartFiles: FileMap,
): Promise<{ layers: ValuesLayer[]; notes: string[] }> {
  const layers: ValuesLayer[] = [];
  const notes = [...release.notes];
  const add = (name: string, text: string): void => {
    let free = name;
    for (let count = 2; layers.some((layer) => layer.name === free); count++)
      free = name.replace(/(\.\w+)?$/, `-${count}$1`);
    layers.push({ name: free, text });
  };
  for (const { name, text, url, inChart, optional } of release.values) {
    let cause: unknown;
    const bytes = inChart === undefined ? undefined : chartFiles.get(inChart);
    const found =
      text ??
      (bytes && valuesText(bytes, name)) ??
      (url && (await fetchValues(remote, url).catch((error: unknown) => void (cause = error))));
    if (cause !== undefined && !(cause instanceof SourceFailure)) throw cause as Error;
    if (found === undefined && optional && (cause === undefined || failedAs(cause, "missing"))) continue;
    if (found === undefined) notes.push(`${cause?.message ?? ""} ${reminderOf(name)}`.trim());
    add(name, found ?? placeholderFor(name));
  }
  if (release.assignments.length > 0) {
    if (release.values.at(-1)?.text === undefined) add(layers.length === 0 ? EMPTY_NAME : "overrides.yaml", "");
    const { settings, assignments } = release;
    const { text, note } = await withSetFlags(chartFiles, { ...settings, values: layers, assignments });
    layers.at(-1)!.text = text;
    if (note) notes.push(note);
  }
  return { layers, notes };
}
