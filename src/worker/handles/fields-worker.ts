import type { ChartDescription, HelmVersion } from "../../engine/dialect.ts";
import type { FieldTree } from "../../fields/tree.ts";
import type { FileChanges } from "../../workspace/chart.ts";
import type { FieldReader } from "../jobs/field-reader.ts";
import type { ChartInput } from "../protocol.ts";
import { SpareWorker } from "./spare-worker.ts";
import { WatchedWorker } from "./watched-worker.ts";

/** Nothing waits for it, and a very large chart on a busy machine needs longer than a render may take. */
const ENRICHING_SECONDS = 120;

export const spareFieldReader = new SpareWorker(
  () =>
    new WatchedWorker<FieldReader>(
      new Worker(new URL("../fields.worker.ts", import.meta.url), { type: "module", name: "fields" }),
    ),
);

/** The page's handle on the form's model. Each reading has a worker of its own, so that no render waits for it. */
export class FieldsWorker {
  readonly #input: ChartInput;
  #changes: FileChanges = new Map();
  #description: ChartDescription | undefined;
  readonly #declaring = new Set<WatchedWorker<FieldReader>>();
  /** They have given what the chart declares, and an edit or another description outdates their further work. */
  readonly #enriching = new Set<WatchedWorker<FieldReader>>();

  constructor(input: ChartInput) {
    this.#input = input;
  }

  update(changes: FileChanges): void {
    this.#changes = new Map([...this.#changes, ...changes]);
    this.#stopEnriching();
  }

  /** Gives what the chart declares. What follows from where values land goes to `onEnriched`, if it can be worked out. */
  async read(
    description: ChartDescription,
    helmVersion: HelmVersion,
    onEnriched: (tree: FieldTree) => void,
  ): Promise<FieldTree> {
    if (description !== this.#description) this.#stopEnriching();
    this.#description = description;
    const [worker, changes] = [spareFieldReader.take(), this.#changes];
    this.#declaring.add(worker);
    const declared = await worker
      .call((reader) => reader.declare(description, helmVersion))
      .finally(() => this.#declaring.delete(worker));
    const isCurrent = changes === this.#changes && description === this.#description;
    if (isCurrent) void this.#enrich(worker).then((tree) => tree && onEnriched(tree));
    else worker.end();
    return declared;
  }

  close(): void {
    for (const worker of this.#declaring) worker.end();
    this.#stopEnriching();
  }

  #stopEnriching(): void {
    for (const worker of this.#enriching) worker.end();
  }

  async #enrich(worker: WatchedWorker<FieldReader>): Promise<FieldTree | undefined> {
    this.#enriching.add(worker);
    const tree = await worker
      .call((reader) => reader.enrich(this.#input, this.#changes), ENRICHING_SECONDS)
      .catch(() => undefined);
    this.#enriching.delete(worker);
    worker.end();
    return tree;
  }
}
