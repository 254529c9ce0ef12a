import type { ByteString } from "../../../core/bytes.ts";
import type { Slot } from "../instructions.ts";
import { entriesOf, integerOf } from "../reflect.ts";
import { Dict } from "../values.ts";
import { both, type Cause, type Key } from "./cause.ts";
import { jsonOrigin, parsedOrigin, yamlOrigin } from "./encodings.ts";
import { causedBy, childrenOf, childValue, either, type Origin, type Origins } from "./origin.ts";
import { linesOf, realigned, splitLines, type TracedPiece } from "./text.ts";

export interface Traced {
  value: Slot;
  origin: Origin;
}

export interface TracedCall {
  args: readonly Traced[];
  result: Slot;
  origins: Origins;
  /** The conditions under which it ran, for what it writes. */
  conditions: Cause;
}

type Rule = (call: TracedCall) => Origin;

const shallowCause = (args: readonly Traced[], origins: Origins): Cause =>
  args.map(({ value, origin }) => origins.shallow(value, origin));

const looksAtSurface: Rule = ({ args, origins }) => ({ cause: shallowCause(args, origins) });

/** The result is `chosen`, because of `deciders`. */
const choice = (chosen: Traced | undefined, deciders: readonly Traced[], origins: Origins): Origin =>
  causedBy(chosen?.origin, shallowCause(deciders, origins));

function keyOf(value: Slot): Key {
  return typeof value === "string" ? value : Number(integerOf(value ?? null) ?? -1);
}

function descend(start: Traced, keys: readonly Traced[], origins: Origins): Traced {
  let { value, origin } = start;
  for (const key of keys) {
    origin = origins.child(value, origin, keyOf(key.value));
    value = childValue(value, keyOf(key.value));
  }
  return { value, origin: causedBy(origin, shallowCause(keys, origins)) };
}

const entry: Rule = ({ args, origins }) => descend(args[0]!, args.slice(1), origins).origin;

const end =
  (index: 0 | -1): Rule =>
  ({ args, origins }) => {
    const { value, origin } = args[0]!;
    return causedBy(origins.child(value, origin, childrenOf(value)?.at(index)?.[0] ?? 0), origin?.shape);
  };

const list: Rule = ({ args }) => ({ entries: new Map(args.map(({ origin }, i) => [i, origin])) });

const write: Rule = ({ args: [dict, key, value], result, origins, conditions }) => {
  const cause = both(origins.shallow(key!.value, key!.origin), conditions);
  if (result instanceof Dict) origins.amend(result).entries.set(keyOf(key!.value), causedBy(value?.origin, cause));
  return dict!.origin;
};

function recordMerge(target: Traced, source: Traced, overwrites: boolean, call: TracedCall): void {
  const { origins } = call;
  const amendments = origins.amend(entriesOf(target.value!)!);
  for (const [key, offered] of childrenOf(source.value) ?? []) {
    const kept = { value: childValue(target.value, key), origin: origins.child(target.value, target.origin, key) };
    const origin = origins.child(source.value, source.origin, key);
    if (kept.value === offered) {
      // Whether an equal value was there before cannot be told any more.
      const winner = overwrites && typeof offered !== "object" ? origin : either(origin, kept.origin);
      amendments.entries.set(key, causedBy(winner, call.conditions));
    } else if (kept.value instanceof Dict && offered instanceof Dict) {
      recordMerge(kept, { value: offered, origin }, overwrites, call);
    }
  }
  amendments.merged = either(amendments.merged, origins.surface(source.value, source.origin));
}

const merging =
  (overwrites: boolean): Rule =>
  (call) => {
    const [target, ...sources] = call.args;
    if (!(call.result instanceof Dict)) return undefined;
    for (const source of sources) recordMerge({ value: call.result, origin: target!.origin }, source, overwrites, call);
    return target!.origin;
  };

/** A container that takes its entries from the arguments, or from the containers among them. */
function gathered({ args, result, origins }: TracedCall, children: readonly [Key, Slot][]): Origin {
  const byValue = new Map<Slot, Origin[]>();
  const offer = (value: Slot, origin: Origin) => byValue.get(value)?.push(origin) ?? byValue.set(value, [origin]);
  const shape: Cause[] = [];
  for (const { value, origin } of args) {
    const inside = childrenOf(value);
    for (const [key, child] of inside ?? []) offer(child, origins.child(value, origin, key));
    offer(value, origin);
    shape.push(origins.shallow(value, origin));
  }
  const map = result instanceof Dict ? args.find(({ value }) => value !== undefined && entriesOf(value)) : undefined;
  const entries = new Map<Key, Origin>();
  for (const [key, child] of children) {
    const offers = byValue.get(child);
    if (map && childValue(map.value, key) === child) entries.set(key, origins.child(map.value, map.origin, key));
    else entries.set(key, offers ? (offers.length > 1 ? offers.shift() : offers[0]) : { cause: shape });
  }
  return { entries, shape, nodes: map?.origin?.nodes };
}

/** Text keeps the origins of the lines that it takes from text among the arguments. */
function reworded({ args, origins }: TracedCall, result: ByteString): Origin {
  const ingredients: TracedPiece[][] = [];
  const gaps: Cause[] = [];
  const rest: Cause[] = [];
  const add = ({ value, origin }: Traced, isNested: boolean): void => {
    const items = isNested || entriesOf(value ?? null) ? undefined : childrenOf(value);
    if (items?.length) {
      for (const [key, item] of items) add({ value: item, origin: origins.child(value, origin, key) }, true);
      gaps.push(origin?.shape);
    } else if (typeof value !== "string") {
      rest.push(origins.deep(value, origin));
    } else if (origin) {
      const pieces = splitLines(value);
      ingredients.push(linesOf(pieces, origin).map((line, i) => ({ text: pieces[i]!, line })));
      gaps.push(origin.text?.gaps);
    }
  };
  for (const arg of args) add(arg, false);
  return { text: { lines: realigned(splitLines(result), ingredients, rest), gaps } };
}

const byDefault: Rule = (call) => {
  const { args, result, origins } = call;
  if (typeof result === "string") return reworded(call, result);
  const children = childrenOf(result);
  if (children) return gathered(call, children);
  return { cause: args.map(({ value, origin }) => origins.deep(value, origin)) };
};

const RULES: Readonly<Record<string, Rule>> = {
  default: ({ args: [fallback, given], result, origins }) =>
    given && given.value === result ? given.origin : choice(fallback, given ? [given] : [], origins),
  coalesce: ({ args, result, origins }) => {
    const index = args.findIndex(({ value }) => result !== undefined && value === result);
    return choice(args[index], index === -1 ? args : args.slice(0, index), origins);
  },
  ternary: ({ args, origins }) => choice(args[args[2]!.value ? 0 : 1], args.slice(2), origins),
  required: ({ args }) => args[1]!.origin,
  index: entry,
  get: entry,
  hasKey: (call) => ({ cause: call.origins.shallow(undefined, entry(call)) }),
  dig: ({ args, origins }) => {
    const found = descend(args.at(-1)!, args.slice(0, -2), origins);
    return found.value === undefined ? choice(args.at(-2), [found], origins) : found.origin;
  },
  first: end(0),
  last: end(-1),
  list,
  tuple: list,
  dict: ({ args, origins }) => ({
    entries: new Map(
      args.flatMap((key, i) => (i % 2 === 0 ? [[keyOf(key.value), choice(args[i + 1], [key], origins)] as const] : [])),
    ),
  }),
  // Each item decides whether it stays.
  compact: (call) => ({ ...byDefault(call), shape: call.origins.deep(call.args[0]!.value, call.args[0]!.origin) }),
  set: write,
  unset: write,
  merge: merging(false),
  mergeOverwrite: merging(true),
  deepCopy: ({ args: [original], origins }) => origins.detached(original!.value, original!.origin),
  b64enc: ({ args: [text], origins }) => ({
    text: {
      lines: [{ cause: origins.shallow(text!.value, text!.origin), decoded: text!.origin?.text }],
      gaps: undefined,
    },
  }),
  toYaml: yamlOrigin,
  toYamlPretty: yamlOrigin,
  toJson: jsonOrigin,
  toRawJson: jsonOrigin,
  toPrettyJson: jsonOrigin,
  fromYaml: parsedOrigin,
  fromYamlArray: parsedOrigin,
  fromJson: parsedOrigin,
  fromJsonArray: parsedOrigin,
  ...Object.fromEntries(
    ["not", "eq", "ne", "empty", "all", "any", "len", "kindIs", "kindOf", "typeIs", "typeIsLike", "typeOf"].map(
      (name) => [name, looksAtSurface],
    ),
  ),
};

/** The origin of a function's result. One without a rule of its own passes on the origins of its arguments. */
export function originOfCall(name: string, call: TracedCall): Origin {
  const plain = name.startsWith("must") ? name[4]!.toLowerCase() + name.slice(5) : name;
  return (Object.hasOwn(RULES, plain) ? RULES[plain]! : byDefault)(call);
}
