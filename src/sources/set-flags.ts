// Turns `--set` flags into a values file that renders the same.
import { withBudget } from "../core/budget.ts";
import { decodeUtf8 } from "../core/bytes.ts";
import { type Data, isDataList, isDataMap } from "../core/data.ts";
import { freshSeed } from "../core/random.ts";
import type { FileMap, RenderOptions, RenderResult, ValuesLayer } from "../engine/dialect.ts";
import { BEHAVIOURS } from "../engine/helm/behaviours.ts";
import { applyAssignments } from "../engine/helm/values/assignments.ts";
import { readOverrides } from "../engine/helm/values/overrides.ts";
import { Renderer } from "../engine/renderer.ts";
import { editValues } from "../fields/edit.ts";
import { printDocument } from "../fields/print.ts";
import { readValuesFile } from "../fields/read.ts";
import { childOf, EMPTY_MAP, isMap, type Value, type ValueMap } from "../fields/value.ts";

/** From here on, a template prints a float as 1e+06. */
const FIRST_WITH_EXPONENT = 1_000_000;
/** Each costs a render. */
const MOST_TRIALS = 20;

type Spelling = (integer: bigint, path: string) => Value;

function valueOf(data: Data, path: string, spell: Spelling): Value {
  if (typeof data === "string") return decodeUtf8(data);
  if (isDataList(data)) return data.map((item, at) => valueOf(item, `${path}[${at}]`, spell));
  if (isDataMap(data)) return withChanges(undefined, new Map(), data, path, spell);
  return typeof data === "bigint" ? spell(data, path) : data;
}

/** `own`, with all that differs between `before` and `after`. What the flags left alone is the same object in both. */
function withChanges(
  own: Value | undefined,
  before: Data | undefined,
  after: Data,
  path: string,
  spell: Spelling,
): Value {
  if (!isDataMap(before) || !isDataMap(after)) return valueOf(after, path, spell);
  const map = new Map(isMap(own) ? own : []);
  for (const key of before.keys()) if (!after.has(key)) map.delete(decodeUtf8(key));
  for (const [bytes, child] of after) {
    const key = decodeUtf8(bytes);
    if (child === before.get(bytes)) continue;
    map.set(key, withChanges(childOf(own, key), before.get(bytes), child, path ? `${path}.${key}` : key, spell));
  }
  return map;
}

function countDifferentLines(expected: string, { manifest }: RenderResult): number {
  const lines = manifest?.split("\n");
  const wanted = expected.split("\n");
  return lines?.length === wanted.length ? wanted.filter((line, at) => line !== lines[at]).length : Infinity;
}

function templateThatDiffers(expected: RenderResult, { documents, diagnostics }: RenderResult): string {
  const failed = diagnostics.find(({ severity }) => severity === "error")?.location?.file;
  return failed ?? expected.documents.find(({ text }, at) => text !== documents[at]?.text)?.file ?? "the chart";
}

/**
 * The text of the top layer, once it also holds what the flags set. Helm reads an integer from a flag and a float from a
 * file, which templates can tell apart. So each large integer is written as a number or as text, whichever renders as
 * the flag does.
 */
export async function withSetFlags(
  chart: FileMap,
  options: Omit<RenderOptions, "values"> & { values: readonly ValuesLayer[] },
): Promise<{ text: string; note?: string }> {
  const { values, assignments = [] } = options;
  const top = values.at(-1)!;
  const before = withBudget(() => readOverrides({ values }, BEHAVIOURS[4]));
  const after = withBudget(() => applyAssignments(before, assignments, BEHAVIOURS[4]));
  const integers = new Map<string, bigint>();
  const write = (asText: readonly string[]): string => {
    const wanted = withChanges(readValuesFile(top.text).value ?? EMPTY_MAP, before, after, "", (integer, path) => {
      integers.set(path, integer);
      return asText.includes(path) || !Number.isSafeInteger(Number(integer)) ? String(integer) : Number(integer);
    }) as ValueMap;
    return (top.text && editValues(top.text, wanted)) || `${printDocument(wanted)}\n`;
  };
  const plain = write([]);
  if (integers.size === 0) return { text: plain };

  const large = [...integers].flatMap(([path, each]) => (Math.abs(Number(each)) >= FIRST_WITH_EXPONENT ? path : []));
  const noteOn = (paths: string[], advice: string) =>
    `Helm reads integers from --set (${paths.join(", ")}), but floats from a values file. ${advice}`;
  const renderer = new Renderer(chart);
  const fixed = { ...options, seed: freshSeed(), now: new Date() };
  const expected = await renderer.render(fixed);
  const { manifest } = expected;
  if (manifest === undefined) return { text: plain, note: large[0] && noteOn(large, "Check how they are printed.") };

  const trial = async (asText: string[]) => {
    const text = write(asText);
    const result = await renderer.render({ ...fixed, assignments: [], values: values.with(-1, { ...top, text }) });
    return { asText, text, result, differences: countDifferentLines(manifest, result) };
  };
  let best = await trial([]);
  for (const path of large.slice(0, MOST_TRIALS)) {
    const next = best.differences > 0 && (await trial([...best.asText, path]));
    if (next && next.differences < best.differences) best = next;
  }
  if (best.differences === 0) return { text: best.text };
  const advice = `That shows in ${templateThatDiffers(expected, best.result)}, so keep the flag when you install.`;
  return { text: best.text, note: noteOn([...integers.keys()], advice) };
}
