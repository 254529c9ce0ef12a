// Checks `unusedKeys` and `effect` by experiment on a folder of charts. Exits 1 if a flagged key changes the output.
//   npm run check:unused-keys -- CORPUS_DIR [--only REGEX] [--samples N] [--seed N] [--verbose]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { parse } from "yaml";
import { readChart } from "../src/cli/read-chart.ts";
import { type JsonValue, Renderer, type ValuePath } from "../src/engine/index.ts";
import { Dice } from "./fuzz/dice.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", default: "" },
    samples: { type: "string", default: "30" },
    seed: { type: "string", default: "1" },
    verbose: { type: "boolean" },
  },
});
const corpus = positionals[0];
if (!corpus) throw new Error("name a folder of charts");

interface Leaf {
  path: string[];
  value: JsonValue;
}

interface Subject {
  name: string;
  renderer: Renderer;
  /** Files under which the chart renders. */
  base: string[];
  leaves: Leaf[];
  subcharts: string[];
}

const FIXED = { seed: new Uint8Array(32), now: new Date(0), skipSchemaValidation: true };
const counts = new Map<string, number>();
const timings = new Map<string, number[]>();

const count = (what: string) => counts.set(what, (counts.get(what) ?? 0) + 1);
const note = (...words: unknown[]) => flags.verbose && console.log(...words);
const isMap = (value: unknown): value is Record<string, JsonValue> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const readValues = (text: string) =>
  parse(text, { version: "1.1", uniqueKeys: false, logLevel: "silent" }) as JsonValue;
const fileSetting = (path: readonly string[], value: JsonValue) =>
  JSON.stringify(path.reduceRight((inner, key) => ({ [key]: inner }), value));
const render = (renderer: Renderer, values: string[]) => renderer.render({ ...FIXED, values });

async function timed<T>(what: string, job: () => Promise<T>): Promise<T> {
  const start = process.cpuUsage();
  const result = await job();
  const { user, system } = process.cpuUsage(start);
  timings.set(what, [...(timings.get(what) ?? []), (user + system) / 1000]);
  return result;
}

function leavesOf(value: JsonValue, path: string[]): Leaf[] {
  if (!isMap(value) || Object.keys(value).length === 0) return path.length > 0 ? [{ path, value }] : [];
  return Object.entries(value).flatMap(([key, child]) => leavesOf(child, [...path, key]));
}

function altered(value: JsonValue): JsonValue {
  if (Array.isArray(value)) return value.length > 0 ? value.map(altered) : ["probe"];
  if (isMap(value))
    return {
      probe: "probe",
      ...Object.fromEntries(Object.entries(value).map(([key, child]) => [key, altered(child)])),
    };
  return typeof value === "boolean" ? !value : typeof value === "number" ? value + 1 : `${value ?? ""}probe`;
}

function edited(value: JsonValue, [key, ...rest]: ValuePath, edit: (value: JsonValue) => JsonValue): JsonValue {
  if (key === undefined) return edit(value);
  if (Array.isArray(value)) return value.with(key as number, edited(value[key as number]!, rest, edit));
  const map = isMap(value) ? value : {};
  return { ...map, [key]: edited(map[key] ?? null, rest, edit) };
}

/** Changes and deletes each key that is flagged in `text`, with `above` laid over it. */
async function checkFlags({ name, renderer }: Subject, file: string, text: string, above: string[]): Promise<void> {
  const result = await render(renderer, [text, ...above]);
  const flagged = await timed("unused keys of a file", () => renderer.unusedKeys(result));
  const output = async (values: JsonValue) =>
    (await render(renderer, [JSON.stringify(values), ...above])).documents.map((each) => each.text);
  const values = readValues(text) ?? {};
  const before = await output(values);
  for (const { path } of flagged.filter(({ location }) => location.layer === 0)) {
    count("flagged keys");
    for (const edit of [altered, () => null]) {
      if (isDeepStrictEqual(before, await output(edited(values, path, edit)))) continue;
      console.log(`${name}: ${file}: ${path.join(".")} is flagged, but changes the output`);
      count("false flags");
      break;
    }
  }
}

function misspelt(name: string, dice: Dice): string {
  const at = dice.between(1, name.length - 2);
  const replace = (length: number, text: string) => name.slice(0, at) + text + name.slice(at + length);
  return dice.pick([replace(1, ""), replace(0, name[at]!), replace(2, name[at + 1]! + name[at]!), replace(1, "q")]);
}

const MISTAKES: Record<string, (path: string[], subject: Subject, dice: Dice) => string[] | undefined> = {
  typos(path, _, dice) {
    const at = dice.between(0, path.length - 1);
    return path[at]!.length > 3 ? path.with(at, misspelt(path[at]!, dice)) : undefined;
  },
  "wrong levels": (path, { subcharts }) =>
    path.length > (subcharts.includes(path[0]!) ? 2 : 1) ? path.toSpliced(-2, 1) : undefined,
  "missing prefixes": (path, { subcharts }) =>
    path.length > 1 && subcharts.includes(path[0]!) ? path.slice(1) : undefined,
  "flat keys": (path) => (path.length > 1 && !path.join("").includes(".") ? [path.join(".")] : undefined),
};

/** A mistake counts if the right key is not flagged, and the wrong one is not declared and changes nothing. */
async function seedMistakes(subject: Subject, dice: Dice): Promise<void> {
  const { name, renderer, base, leaves } = subject;
  const { manifest } = await render(renderer, base);
  const tryKey = async (path: string[], value: JsonValue) => {
    const result = await render(renderer, [...base, fileSetting(path, value)]);
    const flagged = await timed("unused keys of an edit", () => renderer.unusedKeys(result));
    return { result, flag: flagged.find(({ location }) => location.layer === base.length) };
  };
  for (const [kind, mistake] of Object.entries(MISTAKES)) {
    for (let i = 0; i < Number(flags.samples); i++) {
      const { path, value } = dice.pick(leaves);
      const wrong = mistake(path, subject, dice);
      if (!wrong || leaves.some((leaf) => wrong.every((key, depth) => key === leaf.path[depth]))) continue;
      if ((await tryKey(path, value)).flag) continue;
      const { result, flag } = await tryKey(wrong, altered(value));
      if (result.manifest !== manifest) continue;
      const offers = flag?.fix ? [flag.fix.path, ...flag.fix.rivals] : [];
      const rank = offers.findIndex((offer) => isDeepStrictEqual([...offer, ...wrong.slice(flag!.path.length)], path));
      count(kind);
      if (flag) count(`${kind} caught`);
      if (rank === 0) count(`${kind} mended`);
      if (rank >= 0) count(`${kind} offered`);
      else note(name, kind, wrong.join("."), "for", path.join("."), flag ? `gave ${offers[0]?.join(".")}` : "missed");
    }
  }
}

async function surveyEffects({ name, renderer, base, leaves }: Subject, dice: Dice): Promise<void> {
  const result = await render(renderer, base);
  for (let i = 0; i < Number(flags.samples); i++) {
    const { path } = dice.pick(leaves);
    const { type } = await timed(i === 0 ? "first effect" : "later effects", () => renderer.effect(result, path));
    count(type);
    if (type === "undetermined") note(name, type, path.join("."));
  }
}

async function checkChart(name: string, folder: string): Promise<void> {
  const { files } = await readChart(folder);
  const renderer = new Renderer(files);
  const { defaults } = await renderer.describe();
  const ci = join(folder, "ci");
  const cases = (existsSync(ci) ? readdirSync(ci) : [])
    .filter((file) => file.endsWith(".yaml"))
    .map((file) => ({ file: `ci/${file}`, text: readFileSync(join(ci, file), "utf8") }));
  const subject: Subject = {
    name,
    renderer,
    base: [],
    leaves: defaults.flatMap(({ prefix, text }) => leavesOf(readValues(text) ?? {}, prefix.map(String))),
    subcharts: defaults.flatMap(({ prefix }) => (prefix.length === 1 ? String(prefix[0]) : [])),
  };
  const first = await render(renderer, ["probe: 1"]);
  await timed("analysis of a chart", () => renderer.unusedKeys(first));
  for (const { text } of first.manifest === undefined ? cases : []) {
    if (subject.base.length === 0 && (await render(renderer, [text])).manifest !== undefined) subject.base.push(text);
  }
  for (const { file, text } of cases) await checkFlags(subject, file, text, []);
  const own = defaults.find(({ prefix }) => prefix.length === 0);
  const longest = cases.map(({ text }) => text).sort((a, b) => b.length - a.length);
  if (own) await checkFlags(subject, own.file, own.text, longest.slice(0, 1));
  if (subject.leaves.length === 0) return;
  const dice = new Dice(Number(flags.seed));
  await seedMistakes(subject, dice);
  await surveyEffects(subject, dice);
}

for (const name of readdirSync(corpus).filter((each) => new RegExp(flags.only).test(each))) {
  if (existsSync(join(corpus, name, "Chart.yaml"))) await checkChart(name, join(corpus, name));
}

const total = (...kinds: string[]) => kinds.reduce((sum, kind) => sum + (counts.get(kind) ?? 0), 0);
const share = (part: number, whole: number) => `${part} (${whole > 0 ? Math.round((100 * part) / whole) : 0}%)`;
console.log(
  `${total("flagged keys")} keys flagged in ci/*.yaml and values.yaml, of which ${total("false flags")} change the output`,
);
for (const kind of Object.keys(MISTAKES)) {
  const seeded = total(kind);
  console.log(
    `${seeded} ${kind}: ${share(total(`${kind} caught`), seeded)} caught, ${share(total(`${kind} mended`), seeded)} with the right fix first, ${share(total(`${kind} offered`), seeded)} with it among those offered`,
  );
}
const inactive = total("held-back", "overridden", "undetermined");
console.log(
  `${inactive} inactive defaults: ${share(total("held-back", "overridden"), inactive)} with a confirmed switch`,
);
console.log(["effective", "once-set", "notes-only", "unread"].map((type) => `${total(type)} ${type}`).join(", "));
for (const [what, times] of timings) {
  const at = (rank: number) => times.sort((a, b) => a - b)[Math.floor(rank * (times.length - 1))]!.toFixed(1);
  console.log(`${what}: ${at(0.5)} ms of CPU at the median, ${at(0.95)} at the 95th percentile, ${at(1)} at most`);
}
process.exitCode = total("false flags") > 0 ? 1 : 0;
