import { Failure, failure } from "../../core/diagnostic.ts";
import { masked } from "../../credentials/mask.ts";
import type { RenderedDocument } from "../../engine/dialect.ts";
import type { Bundle, ExportFile } from "../../export/bundle.ts";
import type { Choices } from "../../export/choices.ts";
import { bundleFor, downloadOf, type Subject } from "../../export/formats.ts";
import { partOf, resourcesAmong } from "../../export/rendered.ts";
import { credentialsInValues, knownIn } from "../../fields/credentials.ts";
import { merge } from "../../fields/merge.ts";
import { readingOf, readValuesFile } from "../../fields/read.ts";
import { EMPTY_MAP, type ValueMap } from "../../fields/value.ts";
import { linesOf } from "../../kubernetes/lines.ts";
import { knownInSecrets } from "../../kubernetes/masking.ts";
import type { ChartReference } from "../../sources/reference.ts";
import { markersIn } from "../../workspace/markers.ts";
import { releaseOf, type RenderInput } from "../protocol.ts";

/** The preview ends with the document that has this character. */
const LONGEST_PREVIEW = 100_000;
const HOLDS_MARKERS = "This holds `__WITHHELD_…__` where the sender withheld a credential. Fill those in first.";

/** All of it is of the latest edit. */
export interface ExportInput
  extends Pick<Subject, "description" | "source" | "original" | "tree">, Pick<RenderInput, "values" | "settings"> {
  reference: ChartReference | undefined;
  /** Or why there are none. */
  documents: readonly RenderedDocument[] | string;
}

/** What the dialog shows of an export. */
export interface Outline {
  downloadName: string;
  files: Omit<ExportFile, "text">[];
  notes: string[];
  preview: { path: string; lines: string[]; hasCredentials: boolean };
}

/** Makes the exports of one state of a workspace. */
export class Exporter {
  readonly #subject: Subject;
  readonly #resources: readonly RenderedDocument[];
  #latest: { key: string; bundle: Bundle } | undefined;

  constructor({ documents, values: layers, settings, reference, ...chart }: ExportInput) {
    const { description, tree } = chart;
    const { name, namespace } = releaseOf(settings);
    const reading = readingOf(description.conventions, settings.helmVersion);
    const texts = layers.map(({ text }) => text);
    const typed = knownIn(texts, tree.shape, reading);
    this.#resources = typeof documents === "string" ? [] : resourcesAmong(documents);
    this.#subject = {
      ...chart,
      namespace,
      known: [...typed, ...knownInSecrets(this.#resources, typed)],
      resources: () => {
        if (typeof documents === "string") throw failure("template", documents);
        return this.#resources;
      },
      release() {
        const values = layers.reduce((lower: ValueMap, { name: file, text }) => {
          const { value, error } = readValuesFile(text, reading);
          if (error) throw failure("values", `Mend line ${error.line} of ${file} first: ${error.message}`);
          return merge(lower, value) as ValueMap;
        }, EMPTY_MAP);
        return { name, namespace, chartName: description.name, reference, values };
      },
    };
  }

  /** The part of each resource that has one. */
  parts(): string[] {
    return this.#resources.flatMap((resource) => partOf(resource) ?? []);
  }

  /** Or why there is nothing to export. The preview is of the file `wanted`, or else of the first. */
  outline(choices: Choices, wanted: string | undefined, showsCredentials: boolean): Outline | string {
    let bundle: Bundle;
    try {
      bundle = this.#bundle(choices);
    } catch (error) {
      if (error instanceof Failure) return error.message;
      throw error;
    }
    const { files, notes } = bundle;
    const { path, text } = files.find((file) => file.path === wanted) ?? files[0]!;
    const end = text.indexOf("\n---\n", LONGEST_PREVIEW);
    const head = end < 0 ? text : `${text.slice(0, end)}\n# The preview ends here. The file goes on.`;
    const credentials = credentialsInValues(head, this.#subject.tree.shape, this.#subject.known);
    const lines = linesOf(showsCredentials ? head : masked(head, credentials));
    return {
      downloadName: downloadOf(this.#subject, choices.format, bundle).name,
      files: files.map((file) => ({ path: file.path, isSecret: file.isSecret })),
      notes: files.some((file) => markersIn(file.text).length > 0) ? [HOLDS_MARKERS, ...notes] : notes,
      preview: { path, lines, hasCredentials: credentials.length > 0 },
    };
  }

  text(choices: Choices, path: string): string {
    return this.#bundle(choices).files.find((file) => file.path === path)!.text;
  }

  async download(choices: Choices): Promise<{ name: string; type: string; content: Uint8Array | string }> {
    const { content, ...about } = downloadOf(this.#subject, choices.format, this.#bundle(choices));
    return { ...about, content: await content() };
  }

  #bundle(choices: Choices): Bundle {
    const key = JSON.stringify(choices);
    if (this.#latest?.key !== key) this.#latest = { key, bundle: bundleFor(this.#subject, choices) };
    return this.#latest.bundle;
  }
}
