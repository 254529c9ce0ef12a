import { visit } from "../core/budget.ts";
import type { ValuePath } from "../core/diagnostic.ts";
import type { ValueUse } from "../engine/destinations.ts";
import type { Target } from "../fields/landing/api-shapes.ts";
import { pathName } from "../fields/path.ts";
import { indented, layoutOf, printEntry } from "../fields/print.ts";
import { printScalar } from "../fields/quoting.ts";
import {
  EMPTY_MAP,
  isBlank,
  isCollection,
  isMap,
  sameValue,
  type Scalar,
  sizeOf,
  type Value,
} from "../fields/value.ts";
import { idOf, mainTarget, type Options, type Picks, type Surroundings } from "./guess.ts";
import { Plausible, REGISTRY, WORD } from "./plausible.ts";

type Pattern = readonly (string | null)[];
type Build = (path: ValuePath) => Value;

const HEADING = "# Every value here is a guess, made from how the pasted template uses it.\n\n";
const PAIR: Value = new Map([[WORD, WORD]]);
const LAYOUT = layoutOf("");

const distinct = (values: readonly Value[]): Value[] =>
  values.filter((value, at) => values.findIndex((other) => sameValue(value, other)) === at);

const isOn = (value: Value): boolean => !isBlank(value) && value !== false;

/** What the template can do without starts empty, so that its own fallback applies. */
function likelyScalars(use: ValueUse, key: string, target: Target | undefined, scalar: Scalar): Value[] {
  const { isTested, comparedWith, heads } = use;
  if (use.fallback !== undefined) return [use.fallback, scalar];
  if (use.contains)
    return [
      target?.field.at(-1) === "image" ? `${REGISTRY}/${use.contains.replace(/^\/|\/$/g, "")}:1.0.0` : use.contains,
      use.contains,
    ];
  if (target?.as === "source") return ["", `${target.shape?.items ? "- name" : WORD}: ${WORD}`];
  if (heads || (comparedWith.length > 0 && target?.shape?.choices)) return [scalar, ...comparedWith];
  if (comparedWith.length > 0) return [...comparedWith, scalar];
  if (!target && /(?:labels|annotations)$/i.test(key)) return [EMPTY_MAP, PAIR];
  if (!isTested) return [scalar];
  const isSwitch = typeof scalar === "boolean" || (!target && scalar === WORD && !/^existing|secret$|map$/i.test(key));
  return isSwitch ? [false, true] : [typeof scalar === "string" ? "" : null, scalar];
}

/** Works out a template's values from their uses, for any choice among the options of each. */
export class ValueGuesser {
  /** By the id of a value's pattern. It fills as values are built. */
  readonly options = new Map<string, Options<Build>>();
  /** For each value of the latest `print`, by its dotted path. */
  readonly #built = new Map<string, { id: string; reason: string; isEmpty: boolean }>();
  readonly #reasons = new Map<string, string>();
  readonly #fields = new Map<string, string | undefined>();
  readonly #root: ValueUse;
  readonly #around: Surroundings;
  readonly #plausible: Plausible;
  #picks: Picks = new Map();

  constructor(root: ValueUse, around: Surroundings) {
    this.#root = root;
    this.#around = around;
    this.#plausible = new Plausible(around.app);
  }

  print(picks: Picks): string {
    this.#picks = picks;
    this.#built.clear();
    const lines = this.#linesOf(this.#named(this.#root, [], []), []);
    return lines.length > 0 ? `${HEADING}${lines.join("\n")}\n` : "";
  }

  /** The guesses that a value of the latest `print` came from, its own first. */
  idsAlong(path: ValuePath): string[] {
    return path.flatMap((_, depth) => this.#built.get(pathName(path.slice(0, depth + 1)))?.id ?? []).reverse();
  }

  /** Those of the latest `print` that fill one of these fields of a resource. */
  idsFilling(keys: ReadonlySet<string>): string[] {
    return [...this.#built.values()].flatMap(({ id }) => (keys.has(this.#fields.get(id)!) ? id : []));
  }

  /** Those that print as `{}` or `[]`, which cannot go on with a map or a list that the template has begun. */
  idsOfEmpty(): string[] {
    return [...this.#built.values()].flatMap(({ id, isEmpty }) => (isEmpty ? id : []));
  }

  /** Adds a value whose name the template works out. Tells whether it is new. */
  learn(key: string): boolean {
    if (this.#root.children.has(key)) return false;
    const use = { destinations: [], isDeclared: false, isTested: true, isKeyed: false, comparedWith: [] };
    this.#root.children.set(key, { ...use, children: new Map() });
    return true;
  }

  /** Those whose own key is among `words`. */
  idsNamedIn(words: ReadonlySet<string>): string[] {
    return [...this.#built].filter(([name]) => words.has(/\w*$/.exec(name)![0])).map(([, { id }]) => id);
  }

  optionsAt(pattern: Pattern): Options<Build> | undefined {
    const use = pattern.reduce<ValueUse | undefined>((parent, key) => parent?.children.get(key), this.#root);
    return use && this.#optionsFor(use, pattern);
  }

  #linesOf(map: ReadonlyMap<string, Value>, parent: ValuePath): string[] {
    return [...map].flatMap(([key, value]) => {
      const path = [...parent, key];
      if (isMap(value) && value.size > 0)
        return [`${printScalar(key, false)}:`, ...indented(this.#linesOf(value, path), LAYOUT.mapIndent)];
      return [`# Guessed${this.#built.get(pathName(path))?.reason ?? ""}.`, ...printEntry(key, value, LAYOUT)];
    });
  }

  #build(use: ValueUse, pattern: Pattern, path: ValuePath): Value {
    visit(path.length);
    const id = idOf(pattern);
    const { all } = this.#optionsFor(use, pattern);
    const built = { id, reason: this.#reasons.get(id) ?? "", isEmpty: false };
    this.#built.set(pathName(path), built);
    const value = (all[this.#picks.get(id) ?? 0] ?? all[0]!)(path);
    built.isEmpty = isCollection(value) && sizeOf(value) === 0;
    return value;
  }

  #named(use: ValueUse, pattern: Pattern, path: ValuePath): Map<string, Value> {
    const entries = new Map<string, Value>();
    use.children.forEach((child, key) => {
      if (key) entries.set(key, this.#build(child, [...pattern, key], [...path, key]));
    });
    return entries;
  }

  #optionsFor(use: ValueUse, pattern: Pattern): Options<Build> {
    const id = idOf(pattern);
    if (!this.options.has(id)) {
      const target = mainTarget(use, this.#around.api);
      this.#fields.set(
        id,
        target?.field.findLast((key) => key !== null),
      );
      if (target)
        this.#reasons.set(
          id,
          ` from where it lands: ${target.landing.field.replace(/(?:spec\.(?:jobT|t)emplate\.)*spec\./, "").replace(/\s/g, " ")}`,
        );
      else this.#reasons.set(id, use.isTested ? ": the template tests it" : " from its name");
      this.options.set(
        id,
        use.children.size > 0 ? this.#collections(use, pattern, target) : this.#leaves(use, pattern, target),
      );
    }
    return this.options.get(id)!;
  }

  #collections(use: ValueUse, pattern: Pattern, target: Target | undefined): Options<Build> {
    const item = use.children.get(null);
    const named: Build = (path) => this.#named(use, pattern, path);
    if (!item) {
      // The keys that a template looks at in an optional tree would all be printed with it.
      const isOptionalTree = use.isTested && target?.as === "tree";
      return isOptionalTree
        ? { all: [() => EMPTY_MAP, named], asGate: [1, 0] }
        : { all: [named, () => EMPTY_MAP], asGate: [0, 1] };
    }
    const itemAt = (path: ValuePath) => this.#build(item, [...pattern, null], path);
    const map: Build = (path) => this.#named(use, pattern, path).set(WORD, itemAt([...path, WORD]));
    const list: Build = (path) => [itemAt([...path, 0])];
    const isKeyed = use.children.size > 1 || (target?.as === "tree" ? !target.shape?.items : use.isKeyed);
    return { all: isKeyed ? [named, map, list] : [() => [], list, map], asGate: [1, 0] };
  }

  #leaves(use: ValueUse, pattern: Pattern, target: Target | undefined): Options<Build> {
    const keys = pattern.filter((key) => key !== null);
    const scalar = this.#around.headingFor(use) ?? this.#plausible.scalar(keys, target);
    const { types, items } = target?.shape ?? {};
    const isTree = target?.as === "tree" && (types?.includes("map") || items !== undefined || !types);
    const likely = isTree
      ? [items ? [] : EMPTY_MAP, this.#plausible.filled(target.shape, target.field)]
      : likelyScalars(use, keys.at(-1) ?? "", target, scalar);
    const all = distinct([...likely, String(scalar), "", EMPTY_MAP, [], 1, PAIR, [WORD], true, null]);
    const indexes = all.map((_, at) => at);
    const on = indexes.filter((at) => at < likely.length && isOn(all[at]!));
    return { all: all.map((value) => () => value), asGate: [...on, indexes.find((at) => !isOn(all[at]!))!] };
  }
}
