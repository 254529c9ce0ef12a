import type { ValuePath } from "../core/diagnostic.ts";
import { withLazyModules } from "../core/lazy.ts";
import { freshSeed } from "../core/random.ts";
import { nextTurn, turnsOf } from "../core/turns.ts";
import type { Destinations } from "./destinations.ts";
import type { ChartDescription, ChartOptions, Dialect, FileMap, RenderOptions, RenderResult } from "./dialect.ts";
import { dialectFor, type DialectMaker } from "./dialects.ts";
import type { Editing } from "./editing.ts";
import type { Explanation } from "./explanation.ts";
import type { UnusedKey, ValueEffect } from "./usage.ts";

const TURN_MILLISECONDS = 8;

export type Renders = Pick<Renderer, "render">;

/** Renders one chart again and again, redoing only what each edit touches. */
export class Renderer {
  #files: FileMap;
  readonly #options: ChartOptions;
  #chosen: { make: DialectMaker; dialect?: Dialect };
  readonly #origins = new WeakMap<RenderResult, { options: RenderOptions; files: FileMap }>();

  constructor(files: FileMap, options: ChartOptions = {}) {
    this.#files = new Map(files);
    this.#options = options;
    this.#chosen = { make: dialectFor(files) };
  }

  get #dialect(): Dialect {
    return (this.#chosen.dialect ??= this.#chosen.make(this.#files, this.#options));
  }

  /** A fault in the chart or the values comes back in `diagnostics`; it does not reject. */
  async render(options: RenderOptions = {}): Promise<RenderResult> {
    const settled = { ...options, seed: options.seed ?? freshSeed(), now: options.now ?? new Date() };
    return withLazyModules(() => {
      const result = this.#dialect.render(settled);
      this.#origins.set(result, { options: settled, files: this.#files });
      return result;
    });
  }

  /**
   * Traces the render that gave `result`, in short turns so that other renders can come between. Only files that were
   * not traced before take time. Rejects with a `Failure` if that render failed before its templates ran.
   */
  async explain(result: RenderResult, signal?: AbortSignal): Promise<Explanation> {
    for (;;) {
      const explanation = await withLazyModules(() => {
        signal?.throwIfAborted();
        return this.#dialect.explain(this.#optionsOf(result), result, TURN_MILLISECONDS);
      });
      if (explanation) return explanation;
      await nextTurn();
    }
  }

  /**
   * The topmost keys of the values files behind `result` that the chart cannot read. The first call studies the chart.
   * Empty where the chart or the values cannot be read.
   */
  unusedKeys(result: RenderResult): Promise<UnusedKey[]> {
    return withLazyModules(() => this.#dialect.unusedKeys(this.#optionsOf(result)));
  }

  /**
   * Finds out by trial renders, in short turns, what changing the value at `path` would do to `result`, and what holds
   * it back if nothing. Rejects with a `Failure` if that render failed before its templates ran.
   */
  async effect(result: RenderResult, path: ValuePath, signal?: AbortSignal): Promise<ValueEffect> {
    const endLongTurn = turnsOf(TURN_MILLISECONDS);
    const pause = async () => {
      await endLongTurn();
      signal?.throwIfAborted();
      this.#optionsOf(result);
    };
    await pause();
    return await withLazyModules(() => this.#dialect.effect(this.#optionsOf(result), path, pause));
  }

  /**
   * Where each value can land in the output, whatever is switched on. The first call studies the chart. Undefined where
   * the chart cannot be read, or is too much work to follow.
   */
  destinations(): Promise<Destinations | undefined> {
    const options = { seed: freshSeed(), now: new Date() };
    return withLazyModules(() => this.#dialect.destinations(options));
  }

  /** Rejects with a `Failure` if the files are no chart. */
  describe(values?: RenderOptions["values"]): Promise<ChartDescription> {
    return withLazyModules(() => this.#dialect.describe(values));
  }

  /** The text of the chart's file that a `Location` names, which may lie in a packed subchart. */
  fileText(file: string): Promise<string | undefined> {
    return withLazyModules(() => this.#dialect.fileText(file));
  }

  /** @internal Undefined where the dialect has no help for an editor. */
  withEditing<Result>(job: (editing: Editing) => Result): Promise<Result | undefined> {
    return withLazyModules(() => this.#dialect.editing && job(this.#dialect.editing()));
  }

  /** Adds or replaces files of the chart; `undefined` deletes one. */
  update(changedFiles: ReadonlyMap<string, Uint8Array | undefined>): void {
    const files = new Map(this.#files);
    for (const [path, bytes] of changedFiles) {
      // Caches go by identity, and the caller may have changed the same array in place.
      if (bytes) files.set(path, new Uint8Array(bytes));
      else files.delete(path);
    }
    this.#files = files;
    const make = dialectFor(files);
    if (make === this.#chosen.make) this.#chosen.dialect?.load(files);
    else this.#chosen = { make };
  }

  #optionsOf(result: RenderResult): RenderOptions {
    const origin = this.#origins.get(result);
    if (origin?.files !== this.#files) throw new Error("the result is not from this renderer's current files");
    return origin.options;
  }
}
