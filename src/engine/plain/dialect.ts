import { checkDocumentSize, withBudget } from "../../core/budget.ts";
import { decodeUtf8, encodeUtf8 } from "../../core/bytes.ts";
import { failure } from "../../core/diagnostic.ts";
import type { Conventions, ManifestsReading } from "../conventions.ts";
import type { Destinations, PossibleResource, ValueUse } from "../destinations.ts";
import type { ChartDescription, Dialect, FileMap, RenderedDocument, RenderOptions, RenderResult } from "../dialect.ts";
import type { Explanation } from "../explanation.ts";
import { asFailure } from "../failure.ts";
import { faultIn, type Source, SourceFile } from "../helm/chart/source.ts";
import type { ValueEffect } from "../usage.ts";
import { cuttingOf, documentOf } from "./documents.ts";
import { PlainExplanation, type Section } from "./explanation.ts";
import { manifestsFileIn } from "./file.ts";
import { sectionsIn } from "./sections.ts";

const valueUse = (known: Partial<ValueUse>): ValueUse => ({
  destinations: [],
  isDeclared: true,
  isTested: false,
  isKeyed: false,
  comparedWith: [],
  children: new Map(),
  ...known,
});

/** Manifests without templates. The file is the text as it was opened, and the user's layer is that text as edited. */
export class PlainDialect implements Dialect {
  #opened!: Source;
  #reading!: ManifestsReading;
  /** By text, those of the last render. */
  #documents = new Map<string, RenderedDocument>();

  constructor(files: FileMap) {
    this.load(files);
  }

  load(files: FileMap): void {
    const file = manifestsFileIn(files)!;
    // YAML takes a lone carriage return for a line break, so documents must be cut there too.
    this.#opened = { file, text: new SourceFile(file, files.get(file)!).text.replace(/\r(?!\n)/g, "\n") };
    this.#reading = { opened: decodeUtf8(this.#opened.text) };
    this.#documents = new Map();
  }

  describe(): ChartDescription {
    const { file } = this.#opened;
    const text = this.#reading.opened;
    const conventions: Conventions = {
      merging: "whole",
      reading: this.#reading,
      offers: [],
      firstLayer: { name: file, text },
      sectionTitle: [["kind"], ["metadata", "name"]],
      words: { subject: "file", tool: "Kubernetes", output: "Your manifests", defaults: "Text as opened" },
    };
    return {
      conventions,
      name: file.replace(/\.\w+$/, ""),
      version: "",
      appVersion: "",
      description: "Plain manifests, which the form edits in place.",
      dependencies: [],
      defaults: [{ file, text, prefix: [] }],
      declarations: [],
      startingPoints: [],
    };
  }

  fileText(file: string): string | undefined {
    return file === this.#opened.file ? this.#reading.opened : undefined;
  }

  render(options: RenderOptions): RenderResult {
    const nothing = { notes: "", clusterQueries: [] };
    try {
      if (options.assignments?.length) throw failure("option", "plain manifests have no values to set; edit the file");
      const { source, sections } = this.#read(options);
      if (sections.length === 0) throw faultIn(source, "chart", "there is no manifest in this file");
      const diagnostics = sections.flatMap(({ resource, document }) => {
        const missing = (["kind", "apiVersion"] as const).find((field) => document[field] === "");
        if (!missing) return [];
        const line = resource.linesAbove + cuttingOf(resource).skipped + 1;
        return faultIn(source, "output", `this is no Kubernetes manifest, since it has no ${missing}`, line)
          .diagnostics;
      });
      const documents = sections.map(({ document }) => document);
      this.#documents = new Map(documents.map((document) => [document.text, document]));
      return {
        ...nothing,
        manifest: diagnostics.length > 0 ? undefined : decodeUtf8(source.text),
        documents,
        diagnostics,
      };
    } catch (error) {
      return { ...nothing, manifest: undefined, documents: [], diagnostics: asFailure(error).diagnostics };
    }
  }

  explain(options: RenderOptions, { documents }: RenderResult): Explanation {
    const { source, sections } = this.#read(options);
    const own = sections.map((section, at) => ({ ...section, document: documents[at] ?? section.document }));
    return new PlainExplanation(own, { file: source.file, ...(source.layer !== undefined && { layer: source.layer }) });
  }

  unusedKeys(): [] {
    return [];
  }

  async effect(): Promise<ValueEffect> {
    return { type: "effective" };
  }

  destinations(): Destinations | undefined {
    const { documents, manifest } = this.render({});
    if (manifest === undefined) return undefined;
    const resources: PossibleResource[] = [];
    const children = new Map<string, ValueUse>();
    for (const { key, document } of this.#read({}).sections) {
      const { file, apiVersion, kind } = document;
      const resource = { file, prefix: [], apiVersions: [apiVersion], kind, gates: [], isOnByDefault: true };
      resources.push(resource);
      children.set(key, valueUse({ destinations: [{ resource, field: [], as: "tree" }] }));
    }
    const definitions = documents.filter(({ kind }) => kind === "CustomResourceDefinition").map(({ text }) => text);
    return { values: valueUse({ children }), missing: [], resources, switches: [], definitions };
  }

  /** The highest layer that holds a manifest, or else the file. Throws a `Failure`. */
  #read({ values = [] }: RenderOptions): { source: Source; sections: Section[] } {
    const { file } = this.#opened;
    const layers = values.map((each, layer): Source => {
      const { name, text } = typeof each === "string" ? { name: file, text: each } : each;
      return { file: name, layer, text: encodeUtf8(text) };
    });
    for (const source of [this.#opened, ...layers].toReversed()) {
      const sections = this.#sectionsIn(source);
      if (sections.length > 0) return { source, sections };
    }
    return { source: this.#opened, sections: [] };
  }

  #sectionsIn(source: Source): Section[] {
    const unused = new Map(this.#documents);
    try {
      checkDocumentSize(source.text.length);
      return withBudget(() =>
        Array.from(sectionsIn(source, this.#reading), ([key, resource]) => {
          const document = documentOf(resource, this.#opened.file);
          const kept = unused.get(document.text);
          unused.delete(document.text);
          return { key, resource, document: kept?.source === document.source ? kept : document };
        }),
      );
    } catch (error) {
      throw asFailure(error);
    }
  }
}
