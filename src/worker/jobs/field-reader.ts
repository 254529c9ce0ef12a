import type { ChartDescription, HelmVersion } from "../../engine/dialect.ts";
import { buildFieldTree, type FieldTree } from "../../fields/tree.ts";
import type { FileChanges } from "../../workspace/chart.ts";
import type { ChartInput } from "../protocol.ts";

/** Builds the form's model of one chart in two steps, so that the form need not wait for the second. */
export class FieldReader {
  #declared: FieldTree | undefined;

  declare(description: ChartDescription, helmVersion: HelmVersion): FieldTree {
    return (this.#declared = buildFieldTree(description, helmVersion));
  }

  /** Undefined where the templates cannot be followed. */
  async enrich(input: ChartInput, changes?: FileChanges): Promise<FieldTree | undefined> {
    const [{ rendererFor }, { enrichFieldTree }] = await Promise.all([
      import("../render-request.ts"),
      import("../../fields/landing/enrich.ts"),
    ]);
    const destinations = await rendererFor(input, changes).destinations();
    return this.#declared && destinations && enrichFieldTree(this.#declared, destinations);
  }
}
