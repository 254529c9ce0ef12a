import { type Data, dataAt, isDataList, isDataMap } from "../../../core/data.ts";
import type { ValuePath } from "../../../core/diagnostic.ts";
import type { RenderedDocument, RenderResult } from "../../../engine/dialect.ts";
import type { Explanation } from "../../../engine/explanation.ts";
import { startsWith } from "../../../fields/path.ts";
import type { Setting, Trials } from "../../../fields/trials.ts";
import { isBlank, isCollection, valueAt } from "../../../fields/value.ts";
import { fieldOfLine, lineOfField } from "../../../kubernetes/field-lines.ts";
import { linesOf } from "../../../kubernetes/lines.ts";
import { type FieldPath, textAt, textsAt } from "../../../kubernetes/object.ts";
import { parsedOf } from "../../../kubernetes/resource.ts";
import type { FieldOrigin, Steering } from "../questions.ts";
import { distinctPaths, namesakesOf, siblingsOf } from "../../../fields/candidates.ts";
import { isImagePart, type Proposal, proposalsFor } from "./proposals.ts";

/** One traced render, and the means to try others beside it. */
interface Bench extends Trials {
  result: RenderResult;
  explanation: Explanation;
}

const MOST_GUESSES = 6;
const MOST_TRIALS = 32;
/** Fit for a count, a port and a quantity alike, though a schema may want either spelling. */
const PROBES = [7351, "7351"];

const isGlobal = ({ path }: Setting): boolean => path[0] === "global";

const COUNT_OR_NAME = /^(?:port|targetPort|minAvailable|maxUnavailable|maxSurge)$/;
const QUANTITY = /^(?:cpu|memory|storage|size|sizeLimit|averageValue)$/;

/** The type that Kubernetes wants there, if it minds. An unquoted `5` for a variable reads alike, yet is refused. */
function typeFor(path: FieldPath, before: Data | undefined, text: string): string | undefined {
  const key = String(path.at(-1));
  if (text === "" || QUANTITY.test(key) || path.includes("resources")) return undefined;
  if (COUNT_OR_NAME.test(key)) return /^\d+$/.test(text) ? "number" : "string";
  if (before !== undefined && before !== null) return typeof before;
  return /replica/i.test(key) ? "number" : "string";
}

/** Finds the values behind one field of the output, and what they must be for it to read otherwise. */
export class FieldSteering {
  readonly #bench: Bench;
  readonly #document: RenderedDocument;
  readonly #path: FieldPath;
  readonly #line: number;
  readonly #text: string;

  constructor(bench: Bench, document: RenderedDocument, path: FieldPath) {
    this.#bench = bench;
    this.#document = document;
    this.#path = path;
    this.#line = lineOfField(document, path);
    this.#text = textAt(parsedOf(document), ...path);
  }

  async origin(): Promise<FieldOrigin> {
    const { explanation, values } = this.#bench;
    const traced = this.#traced();
    const knobs = await this.#knobs();
    const held = traced?.values.map(({ path }) => path) ?? [];
    const conditions = [...(traced?.choices ?? []), ...(traced?.conditions ?? [])];
    const deciding = conditions.flatMap((condition) => condition.values.map(({ path }) => path));
    const paths = distinctPaths(knobs.length > 0 ? knobs.map(({ path }) => path) : [...held, ...deciding]);
    // A map whose entries are listed says nothing more.
    const leaves = paths.filter((path) => !paths.some((other) => other !== path && startsWith(other, path)));
    return {
      location: explanation.line(this.#document, this.#line)?.location,
      values: leaves.map((path) => ({
        path,
        layer: isBlank(valueAt(values, path)) ? "unset" : explanation.source(path).layer,
      })),
      isEditable: knobs.length > 0,
    };
  }

  async steer(text: string): Promise<Steering> {
    const knobs = await this.#knobs();
    const paths = knobs.map(({ path }) => path);
    const spare = this.#isImage() ? siblingsOf(this.#bench.explanation, this.#document, paths) : [];
    const all = this.#settingsAt([...paths, ...spare]);
    const wanted = typeFor(this.#path, dataAt(parsedOf(this.#document), this.#path), text);
    let refusal: Steering | undefined;
    let farReaching: Steering | undefined;
    for (const proposal of proposalsFor(all, this.#isImage(), this.#text, text).slice(0, MOST_TRIALS)) {
      const changes = this.#withNeighbours(proposal);
      const { result, document, data } = await this.#try(changes);
      const error = result.diagnostics.find(({ severity }) => severity === "error");
      if (error) refusal ??= { type: "fails", message: error.message };
      else if (!document || textAt(data) !== text) refusal ??= { type: "differs", nearest: textAt(data) };
      else if (wanted && typeof data !== wanted) refusal ??= { type: "mistyped", wanted };
      else {
        const found = { type: "found", changes, ...this.#sideEffects(result, document) } as const;
        // The workload may have a value of its own that overrides the global one.
        if (found.otherResources === 0 || !changes.some(isGlobal)) return found;
        farReaching ??= found;
      }
    }
    return farReaching ?? refusal ?? { type: "differs", nearest: "" };
  }

  #isImage(): boolean {
    return this.#path.at(-1) === "image" || this.#path.at(-1) === "imageName";
  }

  /** Undefined for an absent field, whose nearest line is about something else. */
  #traced() {
    const isPresent = (dataAt(parsedOf(this.#document), this.#path) ?? null) !== null;
    return isPresent ? this.#bench.explanation.line(this.#document, this.#line) : undefined;
  }

  #settingsAt(paths: readonly ValuePath[]): Setting[] {
    return distinctPaths(paths).flatMap((path) => {
      const value = valueAt(this.#bench.values, path) ?? null;
      return isCollection(value) ? [] : [{ path, value }];
    });
  }

  /** The values whose text is in the field, then empty ones that could be. Globals reach further, and so come last. */
  async #knobs(): Promise<Setting[]> {
    const data = dataAt(parsedOf(this.#document), this.#path);
    // One line of text cannot stand for these.
    if (isDataMap(data) || isDataList(data) || this.#text.includes("\n")) return [];
    const traced = this.#traced();
    const choosing = traced?.choices.flatMap(({ values }) => values) ?? [];
    const inLine = this.#settingsAt(traced?.values.map(({ path }) => path) ?? []);
    const printed = inLine.filter(({ value }) => !isBlank(value) && this.#holds(String(value)));
    const blank = this.#settingsAt([...inLine, ...choosing].map(({ path }) => path))
      .filter(({ value }) => isBlank(value))
      .sort((a, b) => Number(isGlobal(a)) - Number(isGlobal(b)));
    if (this.#isImage()) return [...printed, ...blank.filter(isImagePart)];
    if (printed.some(({ value }) => String(value) === this.#text)) return printed;
    const guesses = this.#settingsAt(namesakesOf(this.#bench.explanation, this.#document, this.#path));
    const namesake = await this.#firstToLand(guesses, (text, probe) => text === probe);
    if (namesake.length > 0) return namesake;
    return [...printed, ...(await this.#firstToLand(blank, (text, probe) => text.includes(probe)))];
  }

  /** A value that goes through `tpl` is not printed as it is. */
  #holds(value: string): boolean {
    return this.#text.includes(value) || value.includes("{{");
  }

  async #firstToLand(guesses: readonly Setting[], lands: (text: string, probe: string) => boolean): Promise<Setting[]> {
    for (const guess of guesses.slice(0, MOST_GUESSES)) {
      for (const value of PROBES) {
        const { data } = await this.#try([{ path: guess.path, value }]);
        if (lands(textAt(data), String(value))) return [guess];
      }
    }
    return [];
  }

  /** Where a preset stands in for an empty `resources`, one entry of the user's would drop all the others. */
  #withNeighbours(changes: Proposal): Proposal {
    const [depth, path] = [this.#path.lastIndexOf("resources") + 1, changes[0]!.path];
    const holder = path.slice(0, depth - this.#path.length);
    const isPreset = depth > 0 && holder.at(-1) === "resources" && isBlank(valueAt(this.#bench.values, holder));
    if (!isPreset) return changes;
    const resources = dataAt(parsedOf(this.#document), this.#path.slice(0, depth));
    const neighbours = ["requests", "limits"].flatMap((bound) =>
      [...textsAt(resources, bound)].map(([name, value]) => ({ path: [...holder, bound, name], value })),
    );
    return [...changes, ...neighbours.filter((neighbour) => !startsWith(neighbour.path, path))];
  }

  async #try(changes: Proposal) {
    const result = await this.#bench.render(changes);
    const { source, kind, name } = this.#document;
    const likeIn = ({ documents }: RenderResult) =>
      documents.filter((other) => other.source === source && other.kind === kind);
    const like = likeIn(result);
    const document =
      like.find((other) => other.name === name) ?? like[likeIn(this.#bench.result).indexOf(this.#document)];
    return { result, document, data: document && dataAt(parsedOf(document), this.#path) };
  }

  #sideEffects({ documents }: RenderResult, changed: RenderedDocument) {
    const kept = new Set(linesOf(changed.text));
    const lost = linesOf(this.#document.text).filter((line, at) => {
      const field = fieldOfLine(this.#document, at + 1);
      return line.trim() !== "" && !kept.has(line) && field && !startsWith(this.#path, field);
    });
    const earlier = this.#bench.result.documents;
    const texts = new Set(earlier.map(({ text }) => text));
    const others = documents.filter((other) => other !== changed && !texts.has(other.text)).length;
    return { otherLines: lost.length, otherResources: others + Math.max(0, earlier.length - documents.length) };
  }
}
