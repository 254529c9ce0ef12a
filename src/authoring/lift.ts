// "Make this a value": moves fixed text from a template to the chart's defaults, if renders show that nothing changes.
import { type Failure, failure } from "../core/diagnostic.ts";
import type { Home, Printing, Slot } from "../engine/authoring.ts";
import type { FileMap, RenderedDocument, RenderOptions, RenderResult } from "../engine/dialect.ts";
import { HELM_AUTHORING_KIT as KIT } from "../engine/helm/authoring/kit.ts";
import { Renderer } from "../engine/renderer.ts";
import { editValues } from "../fields/edit.ts";
import { parseKeys, pathName, startsWith } from "../fields/path.ts";
import { readValuesFile } from "../fields/read.ts";
import { EMPTY_MAP, fromJson, isMap, type Value, valueAt, type ValueMap, withValueAt } from "../fields/value.ts";
import type { ChartSource } from "../sources/chart-source.ts";
import { literalAt } from "./literal.ts";
import { pathsFor } from "./naming.ts";
import { withProperty } from "./schema-property.ts";

export interface Lift {
  /** As the user's files address it. */
  path: string;
  /** Within the chart or subchart that gains it. */
  ownPath: string;
  changes: FileMap;
}

/** Each costs renders, and one that fails for another cause than its name fails for all. */
const MOST_PATHS_TRIED = 3;
const MOST_EXAMPLES_TRIED = 8;

const refusal = (message: string): Failure => failure("template", message);
const decode = (bytes: Uint8Array | undefined) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
const encode = (text: string) => new TextEncoder().encode(text);

interface Target {
  file: string;
  home: Home;
  slot: Slot;
  printing: Printing;
  proposals: string[][];
}

function isFree(values: Value, keys: readonly string[]): boolean {
  const isOpen = (_: string, depth: number) => isMap(valueAt(values, keys.slice(0, depth)) ?? EMPTY_MAP);
  return keys.every(isOpen) && valueAt(values, keys) === undefined;
}

/** A render of a chart, with the renderer that made it. `options` must fix the seed and the clock. */
export interface Rendered {
  renderer: Renderer;
  options: RenderOptions;
  result: RenderResult;
}

/** Works on one render of a chart. Its methods reject with a `Failure` that gives the reason. */
export class Lifter {
  readonly #files: FileMap;
  readonly #rendered: Rendered;
  /** Holds the changes while they are tried. */
  readonly #trial: Renderer;
  #expected: Omit<Rendered, "renderer">[] | undefined;

  constructor({ files, packaged }: ChartSource, rendered: Rendered) {
    this.#files = files;
    this.#rendered = rendered;
    this.#trial = new Renderer(files, { packaged });
  }

  /** `document` is one of the render's. Without `wantedPath`, it proposes one. */
  async lift(document: RenderedDocument, line: number, wantedPath?: string): Promise<Lift> {
    const target = await this.#targetAt(document, line);
    const { valuesFile } = target.home;
    const { defaults } = await this.#rendered.renderer.describe();
    const prefix = defaults.find(({ file }) => file === valuesFile)?.prefix ?? [];
    const text = decode(this.#files.get(valuesFile));
    const values = readValuesFile(text).value ?? EMPTY_MAP;
    const named = [...this.#files]
      .filter(([path]) => KIT.homeOf(path).folder === target.home.folder)
      .flatMap(([path, content]) => KIT.valuesNamedIn(path, content));
    const isNew = (keys: string[]) =>
      isFree(values, keys) &&
      !named.some((path) => startsWith(path, keys)) &&
      !defaults.some((each) => pathName(each.prefix) === pathName([...prefix, keys[0]!]));

    let paths = target.proposals.filter((keys) => isNew(keys) && !named.some((path) => startsWith(keys, path)));
    if (wantedPath !== undefined) {
      const keys = parseKeys(wantedPath);
      if (!keys) throw refusal("Write the path as keys with dots between them, such as service.port.");
      if (!isNew(keys)) throw refusal(`The chart already uses ${wantedPath}, or a key above it. Choose another path.`);
      paths = [keys];
    }

    let reason = "No free name was found for it. Type a path.";
    for (const keys of paths.slice(0, MOST_PATHS_TRIED)) {
      const wanted = withValueAt(values, keys, fromJson(target.printing.value)) as ValueMap;
      const edited = editValues(text, wanted);
      if (edited === undefined) throw refusal(`${valuesFile} is written in a way that cannot take a new key.`);
      for (const template of target.slot.fill(keys, target.printing)) {
        const changes = new Map([
          [target.file, template],
          [valuesFile, encode(edited)],
        ]);
        let fault = await this.#faultOf(changes);
        if (fault?.isOfSchema) {
          const schema = withProperty(decode(this.#files.get(target.home.schemaFile)), keys);
          if (schema) fault = await this.#faultOf(changes.set(target.home.schemaFile, encode(schema)));
        }
        if (!fault) return { path: pathName([...prefix, ...keys]), ownPath: pathName(keys), changes };
        reason = fault.reason;
      }
    }
    throw refusal(reason);
  }

  async #targetAt(document: RenderedDocument, line: number): Promise<Target> {
    const literal = literalAt(document.text, line);
    if (!literal) throw refusal("This line holds no value of its own. Choose a line such as “port: 80”.");
    const { renderer, result } = this.#rendered;
    const explanation = (await renderer.explain(result)).line(document, line);
    if (!explanation) throw refusal("No template wrote this line: it is copied from a file of the chart.");

    const { file, line: templateLine } = explanation.location;
    const home = KIT.homeOf(document.file);
    const slot = this.#files.has(file) ? KIT.slotAt(this.#files, file, templateLine!, literal.text) : undefined;
    const [source] = explanation.values;
    if (!slot && source) throw refusal(`It already comes from the value ${pathName(source.path)}.`);
    if (!this.#files.has(file)) throw refusal("Its template is inside a packed subchart, which cannot be edited.");
    if (!slot) throw refusal(`It is not fixed text: ${file} works it out, on line ${templateLine}.`);
    if (KIT.homeOf(file).folder !== home.folder)
      throw refusal(`${file} writes it for another chart, and other charts that call it would lack the value.`);
    const printing = KIT.printingOf(literal.text, literal.words.at(-1) ?? "");
    if (!printing) throw refusal("No value would print in just this way. Write it as one item to a line first.");
    const neighbours = KIT.valuesNamedIn(document.file, this.#files.get(document.file)!);
    return { file, home, slot, printing, proposals: pathsFor(literal.words, document, neighbours) };
  }

  /** The user's values, the defaults and the chart's examples, each with what it renders to now. */
  async #expectations() {
    if (this.#expected) return this.#expected;
    const { startingPoints } = await this.#rendered.renderer.describe();
    const expected: Omit<Rendered, "renderer">[] = [this.#rendered];
    for (const values of [[], ...startingPoints.slice(0, MOST_EXAMPLES_TRIED).map(({ text }) => [text])]) {
      const options = { ...this.#rendered.options, values };
      const result = await this.#trial.render(options);
      if (result.manifest !== undefined) expected.push({ options, result });
    }
    return (this.#expected = expected);
  }

  async #faultOf(changes: FileMap): Promise<{ reason: string; isOfSchema?: boolean } | undefined> {
    const expectations = await this.#expectations();
    this.#trial.update(changes);
    try {
      for (const { options, result } of expectations) {
        const { manifest, notes, documents, diagnostics } = await this.#trial.render(options);
        if (manifest === result.manifest && notes === result.notes) continue;
        const error = diagnostics.find(({ severity }) => severity === "error");
        if (error?.code === "schema")
          return { reason: `The chart’s schema refuses the new key: ${error.message}`, isOfSchema: true };
        if (error) return { reason: `The chart would no longer render: ${error.message}` };
        const changed = documents.find(({ text }, at) => text !== result.documents[at]?.text);
        return { reason: `The output would change, in ${changed ? `${changed.kind} ${changed.name}` : "the notes"}.` };
      }
      return undefined;
    } finally {
      this.#trial.update(new Map(Array.from(changes.keys(), (path) => [path, this.#files.get(path)])));
    }
  }
}
