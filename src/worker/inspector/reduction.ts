import type { HelmVersion, ValuesLayer } from "../../engine/dialect.ts";
import type { Renderer } from "../../engine/renderer.ts";
import { stack } from "../../fields/merge.ts";
import { prune } from "../../fields/prune.ts";
import { readValuesFile } from "../../fields/read.ts";
import { type Leaf, leavesOf } from "../../fields/repeats.ts";
import { documentsOf } from "../../fields/syntax.ts";
import { EMPTY_MAP, isMap, sameValue, type Value, type ValueMap, withValueAt } from "../../fields/value.ts";
import type { RenderInput } from "../protocol.ts";
import { optionsFor } from "../render-request.ts";

export interface ReductionRequest extends Omit<RenderInput, "values"> {
  defaults: Value;
  text: string;
  /** The files around this one, in each profile that has it. The current profile comes first. */
  stacks: readonly { below: readonly ValuesLayer[]; above: readonly ValuesLayer[] }[];
}

/** `kept` counts the repeats that stay. A refusal is a sentence. */
export type Reduction = { text: string; removed: number; kept: number } | { refusal: string };

/** Well within the worker's deadline. Repeats that have not been cleared by then stay. */
const SEARCH_MILLISECONDS = 8000;

/** Deletes the values that a file would inherit anyway, as far as the output stays the same in both Helms. */
export async function reduceFile(renderer: Renderer, request: ReductionRequest): Promise<Reduction> {
  const { text, defaults, stacks, settings } = request;
  const valuesIn = (source: string) => readValuesFile(source, settings.helmVersion).value;
  const own = valuesIn(text);
  if (!own) return { refusal: "It is not valid YAML." };
  const documents = documentsOf(text).filter((document) => document.value().kind !== "empty");
  if (documents.length > 1) return { refusal: "It holds several documents, which Helm 3 and Helm 4 read differently." };

  const lowerFiles = stacks.map(({ below }) => below.map((layer) => valuesIn(layer.text)));
  const inherited = lowerFiles.map((lower) => stack(defaults, lower));
  const leaves = leavesOf(own, inherited);
  const repeats = leaves.filter(({ isRepeat }) => isRepeat);
  const root = documents[0];
  if (!root || repeats.length === 0) return { refusal: "It holds only differences already." };

  const witnesses = await witnessesFor(renderer, request);
  if (!witnesses) return { refusal: "The chart does not render with these values, so the output cannot be compared." };

  const meansTheSame = (values: ValueMap | undefined) =>
    values &&
    lowerFiles.every((lower) => sameValue(stack(defaults, [...lower, values]), stack(defaults, [...lower, own])));
  let best = { text, removed: new Set<Leaf>() };
  const deadline = performance.now() + SEARCH_MILLISECONDS;

  /** Removes a group at once if it can, and otherwise looks for the keys responsible in each part. */
  async function remove(group: readonly Leaf[]): Promise<void> {
    if (group.length === 0 || performance.now() > deadline) return;
    const removed = new Set([...best.removed, ...group]);
    const candidate = prune(text, root!, mapOf(leaves.filter((leaf) => !removed.has(leaf))));
    if (meansTheSame(valuesIn(candidate)) && (await witnesses!(candidate))) best = { text: candidate, removed };
    else if (group.length > 1) for (const part of split(group)) await remove(part);
  }
  await remove(repeats);

  const left = leavesOf(valuesIn(best.text) ?? EMPTY_MAP, inherited).filter(({ isRepeat }) => isRepeat).length;
  if (left === repeats.length) return { refusal: "The output or an alias depends on the values that it repeats." };
  return { text: best.text, removed: repeats.length - left, kept: left };
}

function mapOf(leaves: readonly Leaf[]): ValueMap {
  const map = leaves.reduce<Value | undefined>((root, { path, value }) => withValueAt(root, path, value), undefined);
  return isMap(map) ? map : EMPTY_MAP;
}

/** Nulls are the likeliest cause: in a user's file one deletes its key, and among the defaults it may not. */
function split(group: readonly Leaf[]): (readonly Leaf[])[] {
  const nulls = group.filter(({ value }) => value === null);
  if (nulls.length > 0 && nulls.length < group.length) return [group.filter(({ value }) => value !== null), nulls];
  const half = group.length >> 1;
  return [group.slice(0, half), group.slice(half)];
}

/** Tells whether another text renders as the file does. Undefined if the current profile fails in the chosen Helm. */
async function witnessesFor(renderer: Renderer, request: ReductionRequest) {
  const chosen = request.settings.helmVersion;
  const versions: HelmVersion[] = [chosen, chosen === 4 ? 3 : 4];
  const renders = versions.flatMap((helmVersion) =>
    request.stacks.map(({ below, above }) => async (text: string) => {
      const values = [...below, { name: "values.yaml", text }, ...above];
      const { manifest, notes } = await renderer.render({ ...optionsFor({ ...request, values }, values), helmVersion });
      return manifest === undefined ? undefined : `${manifest}\0${notes}`;
    }),
  );
  const expected: (string | undefined)[] = [];
  for (const render of renders) expected.push(await render(request.text));
  if (expected[0] === undefined) return undefined;
  return async (text: string): Promise<boolean> => {
    for (const [index, render] of renders.entries()) if ((await render(text)) !== expected[index]) return false;
    return true;
  };
}
