import { type Lift, Lifter, type Rendered } from "../../authoring/lift.ts";
import { Failure } from "../../core/diagnostic.ts";
import type { RenderResult } from "../../engine/dialect.ts";
import type { OutputLine } from "../../kubernetes/compare.ts";
import { manifestsOf } from "../../kubernetes/manifest.ts";
import type { ChartSource } from "../../sources/chart-source.ts";

export interface LiftRequest extends OutputLine {
  source: ChartSource;
  /** Without one, a path is proposed. */
  path: string | undefined;
}

export type LiftReply = Lift | { reason: string };

/** Each path that the user types is tried on the same trial renderer. */
const lifters = new WeakMap<RenderResult, Lifter>();

/** Tries to make a value of a line of the output. Calls must take turns. */
export async function liftLine(rendered: Rendered, { source, id, line, path }: LiftRequest): Promise<LiftReply> {
  const { result } = rendered;
  if (result.manifest === undefined) return { reason: "The chart does not render with these values. Mend that first." };
  const document = result.documents[manifestsOf(result.documents).findIndex((each) => each.id === id)];
  if (!document) return { reason: "No template wrote this line: it is copied from a file of the chart." };
  const lifter = lifters.get(result) ?? new Lifter(source, rendered);
  lifters.set(result, lifter);
  return lifter.lift(document, line, path).catch((error: unknown) => {
    if (error instanceof Failure) return { reason: error.message };
    throw error;
  });
}
