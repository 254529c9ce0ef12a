import type { ValueUse } from "../engine/destinations.ts";
import type { ApiShapes, Target } from "../fields/landing/api-shapes.ts";

/** What one value or stand-in might be, the likeliest first. */
export interface Options<T> {
  all: readonly T[];
  /** The indexes to try where it decides whether a resource is printed, the likeliest to let it through first. */
  asGate: readonly number[];
}

/** Which option each guess has come to, by the guess's id. The first, where it is not listed. */
export type Picks = ReadonlyMap<string, number>;

/** What is known of the template as a whole. */
export interface Surroundings {
  app: string;
  template: string;
  api: ApiShapes;
  /** For a document's heading that a value or a stand-in gives. */
  headingFor(use: ValueUse): string | undefined;
}

export const idOf = (path: readonly (string | null)[]): string => JSON.stringify(path);

/** The field that says most of what fills it. */
export function mainTarget({ destinations }: ValueUse, api: ApiShapes): Target | undefined {
  const targets = destinations.map((each) => api.targetOf(each));
  const whole = targets.filter(({ as }) => as !== "part");
  return (
    whole.find(({ shape, as }) => shape && as === "tree") ??
    whole.find(({ shape, as }) => shape?.types?.join() === "integer" && as === "value") ??
    whole.find(({ shape, field }) => shape && !/^(?:value|null)$/.test(String(field.at(-1)))) ??
    targets.find(({ field }) => field.at(-1) === "image") ??
    whole[0] ??
    targets[0]
  );
}
