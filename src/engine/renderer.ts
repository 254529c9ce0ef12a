import { withLazyModules } from "../core/lazy.ts";
import { freshSeed } from "../core/random.ts";
import type { ChartDescription, ChartOptions, Dialect, FileMap, RenderOptions, RenderResult } from "./dialect.ts";
import { HelmDialect } from "./helm/dialect.ts";

/** Renders one chart again and again, redoing only what each edit touches. */
export class Renderer {
  #files: FileMap;
  readonly #dialect: Dialect;

  constructor(files: FileMap, options: ChartOptions = {}) {
    this.#files = new Map(files);
    this.#dialect = new HelmDialect(this.#files, options);
  }

  /** A fault in the chart or the values comes back in `diagnostics`; it does not reject. */
  render(options: RenderOptions = {}): Promise<RenderResult> {
    const settled = { ...options, seed: options.seed ?? freshSeed(), now: options.now ?? new Date() };
    return withLazyModules(() => this.#dialect.render(settled));
  }

  /** Rejects with a `Failure` if the files are no chart. */
  describe(): Promise<ChartDescription> {
    return withLazyModules(() => this.#dialect.describe());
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
    this.#dialect.load(files);
  }
}
