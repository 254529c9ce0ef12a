import type { ByteString } from "../../../core/bytes.ts";
import type { Heap } from "./heap.ts";
import { WHOLE } from "./reads.ts";
import { stringsOf } from "./strings.ts";
import {
  ANY,
  anyOf,
  application,
  constant,
  EMPTY,
  FALSE,
  type Guard,
  mapAtoms,
  NIL,
  optionsOf,
  sequence,
  table,
  type Term,
  Union,
} from "./terms.ts";

/** What a function gives, for those whose result can be followed. Any other may use all of each argument. */
type Model = (heap: Heap, args: Term[], name: ByteString) => Term;

export const ENCODERS = /^(?:must)?[tT]o(?:Yaml|YamlPretty|Json|RawJson|PrettyJson)$/;
const KEEP_ENCODING = new Set(["indent", "nindent", "trim", "toString"]);
const DEEPEST_WRAPPING = 10;

/** The first of `args` that is not empty, or else the last. */
function firstSet(heap: Heap, args: readonly Term[]): Term {
  const union = new Union();
  let passed: Guard[] = [];
  args.forEach((arg, i) => {
    if (i === args.length - 1) return void union.add(arg, passed);
    union.add(arg, [...passed, heap.guard(arg, true)]);
    passed = [...passed.slice(-8), heap.guard(arg, false)];
  });
  return union.term;
}

function and(heap: Heap, args: readonly Term[]): Term {
  const union = new Union();
  const tests = args.slice(0, -1);
  union.add(
    args.at(-1)!,
    tests.map((test) => heap.guard(test, true)),
  );
  for (const test of tests) union.add(FALSE, [heap.guard(test, false)]);
  return union.term;
}

function dict(heap: Heap, args: readonly Term[]): Term {
  const made = table(new Map());
  for (let i = 0; i < args.length; i += 2) {
    const key = args[i]!;
    const value = args[i + 1] ?? EMPTY;
    if (key.type === "constant") made.entries.set(String(key.value), value);
    else heap.set(made, key, value);
  }
  return made;
}

function merge(heap: Heap, args: readonly Term[]): Term {
  const target = args[0]!;
  for (const source of args.slice(1)) heap.merge(target, source);
  const holdsAll = optionsOf(target).every(({ atom }) => atom.type === "table" && !atom.isShared);
  return holdsAll ? target : table(new Map(), [...args]);
}

function pick(heap: Heap, args: readonly Term[]): Term {
  return dict(
    heap,
    args.slice(1).flatMap((key) => [key, heap.index(args[0]!, key)]),
  );
}

/** Undoes `toYaml` and its like. */
function decode(heap: Heap, text: Term, depth: number): Term {
  return mapAtoms(text, (atom) => {
    if (atom === EMPTY) return table(new Map());
    if (atom.type === "application" && atom.args.length > 0 && depth < DEEPEST_WRAPPING) {
      if (ENCODERS.test(atom.name)) return heap.copy(atom.args[0]!);
      if (KEEP_ENCODING.has(atom.name)) return decode(heap, atom.args.at(-1)!, depth + 1);
      if (atom.name === "tpl") return anyOf([decode(heap, atom.args[0]!, depth + 1), application("fromYaml", [atom])]);
    }
    return table(new Map(), [application("fromYaml", [atom])]);
  });
}

function splitting(collect: (pieces: Term[]) => Term): Model {
  return (heap, args, name) => {
    const separator = args[0]!;
    const texts = stringsOf(args[1]!);
    const isKnown = separator.type === "constant" && separator.value && !texts.some((text) => text.includes(ANY));
    if (!isKnown) return application(name, args);
    return heap.chosenBy(
      args[1]!,
      anyOf(texts.map((text) => collect(text.split(String(separator.value)).map(constant)))),
    );
  };
}

const itemsOf = (heap: Heap, lists: readonly Term[]): Term[] => lists.map((list) => heap.field(list, ANY));

/** Asks how many keys there are, so that each of them matters. */
const counting: Model = (heap, args, name) => {
  itemsOf(heap, args);
  return application(name, args);
};

/** The names, the fewest arguments that make sense, and the model. */
const MODELS: [string, number, Model][] = [
  ["or coalesce", 1, firstSet],
  ["default", 1, (heap, args) => firstSet(heap, args.toReversed())],
  ["and", 1, and],
  [
    "ternary",
    3,
    (heap, args) =>
      new Union().add(args[0]!, [heap.guard(args[2]!, true)]).add(args[1]!, [heap.guard(args[2]!, false)]).term,
  ],
  ["required", 2, (_, args) => args[1]!],
  [
    "fail",
    1,
    (heap, args) => {
      heap.use(args[0]!, WHOLE);
      return EMPTY;
    },
  ],
  ["index get", 1, (heap, args) => args.reduce((from, key) => heap.index(from, key))],
  [
    "dig",
    3,
    (heap, args) =>
      firstSet(heap, [args.slice(0, -2).reduce((from, key) => heap.index(from, key), args.at(-1)!), args.at(-2)!]),
  ],
  ["hasKey", 2, (heap, args) => application("hasKey", [heap.index(args[0]!, args[1]!)])],
  [
    "pluck",
    1,
    (heap, args) =>
      sequence(
        args.slice(1).map((from) => heap.index(from, args[0]!)),
        false,
      ),
  ],
  ["dict", 0, dict],
  ["pick", 1, pick],
  ["omit deepCopy mustDeepCopy", 1, (heap, args) => heap.copy(args[0]!)],
  ["unset", 1, (_, args) => args[0]!],
  [
    "set",
    3,
    (heap, args) => {
      heap.set(args[0]!, args[1]!, args[2]!);
      return args[0]!;
    },
  ],
  ["merge mustMerge mergeOverwrite mustMergeOverwrite", 1, merge],
  [
    "keys",
    0,
    (heap, args) =>
      sequence(
        args.map((arg) => heap.keys(arg)),
        false,
      ),
  ],
  ["len", 1, counting],
  ["list tuple", 0, (_, args) => sequence(args, true)],
  ["splitList", 2, splitting((pieces) => sequence(pieces, true))],
  ["split", 2, splitting((pieces) => table(new Map(pieces.map((piece, i) => [`_${i}`, piece]))))],
  ["concat", 0, (heap, args) => sequence(itemsOf(heap, args), false)],
  [
    "append mustAppend push mustPush prepend mustPrepend",
    2,
    (heap, args) => sequence([heap.field(args[0]!, ANY), args[1]!], false),
  ],
  [
    "values rest mustRest initial mustInitial reverse mustReverse uniq mustUniq compact mustCompact sortAlpha",
    1,
    (heap, args) => sequence(itemsOf(heap, args), false),
  ],
  ["first mustFirst", 1, (heap, args) => heap.index(args[0]!, constant(0))],
  ["last mustLast", 1, (heap, args) => heap.field(args[0]!, ANY)],
  ["fromYaml fromYamlArray fromJson fromJsonArray mustFromJson", 1, (heap, args) => decode(heap, args[0]!, 0)],
];

const BY_NAME = new Map(
  MODELS.flatMap(([names, fewest, model]) => names.split(" ").map((name) => [name, { fewest, model }] as const)),
);

export function apply(heap: Heap, name: ByteString, args: Term[]): Term {
  const known = BY_NAME.get(name);
  if (!known) return application(name, args);
  return args.length < known.fewest ? NIL : known.model(heap, args, name);
}
