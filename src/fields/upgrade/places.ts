import type { ValuePath } from "../../core/diagnostic.ts";
import { wordsIn } from "../fuzzy.ts";
import { pathName } from "../path.ts";
import type { FieldTree } from "../tree.ts";
import { childOf, isBlank, isList, isMap, sameValue, type Value, valueAt } from "../value.ts";

export type Defaults = Pick<FieldTree, "defaults" | "fields">;

/** A key of a chart's defaults, with what it can be recognised by in another version. */
interface Place {
  path: ValuePath;
  value: Value;
  nameWords: ReadonlySet<string>;
  pathWords: ReadonlySet<string>;
  sectionWords: ReadonlySet<string>;
  helpWords: ReadonlySet<string>;
  children: ReadonlySet<string>;
  siblings: ReadonlySet<string>;
}

/** A name in common is not enough by itself, and neither is a description or a default. */
const LEAST_LIKENESS = 2.5;
const AS_LIKELY = 0.5;
const MOST_PLACES = 4;

const wordsOf = (text: string): Set<string> => new Set(wordsIn(text).map((word) => word.replace(/(?<=..)s$/, "")));

const keysOf = (value: Value | undefined): Set<string> => new Set(isMap(value) ? value.keys() : []);

/** From 0 for nothing in common to 1 for the same. */
function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return shared && (2 * shared) / (a.size + b.size);
}

function placeOf({ fields }: Defaults, path: ValuePath, value: Value, siblings: ReadonlySet<string>): Place {
  const name = pathName(path);
  return {
    path,
    value,
    nameWords: wordsOf(String(path.at(-1))),
    pathWords: wordsOf(name),
    sectionWords: wordsOf(pathName(path.slice(0, -1))),
    helpWords: wordsOf(fields.get(name)?.help.text ?? ""),
    children: keysOf(value),
    siblings,
  };
}

const shapeOf = (value: Value): string => (isMap(value) ? "map" : isList(value) ? "list" : typeof value);

/** Every component has its `resources` and its `command`, but a key seldom goes from one component to another. */
function crossesComponents(old: Place, next: Place, isSectionGone: boolean): boolean {
  if (old.sectionWords.size === 0 || next.sectionWords.size === 0) return false;
  if (overlap(old.sectionWords, next.pathWords) > 0 && !isSectionGone) return old.path[0] !== next.path[0];
  const isNamedAfterIt = overlap(next.sectionWords, old.pathWords) > 0 || overlap(old.sectionWords, next.pathWords) > 0;
  return !isNamedAfterIt && !(isSectionGone && overlap(old.siblings, next.siblings) >= 0.5);
}

function likeness(old: Place, next: Place, isSectionGone: boolean): number {
  if (old.value !== null && next.value !== null && shapeOf(old.value) !== shapeOf(next.value)) return 0;
  const name = overlap(old.nameWords, next.nameWords) ** 2;
  const help = overlap(old.helpWords, next.helpWords) ** 2;
  const size = Math.min(old.children.size, next.children.size);
  const content = size > 1 ? overlap(old.children, next.children) * (size > 10 ? 4 : 3) : 0;
  const isTelling = !isBlank(old.value) && typeof old.value !== "boolean";
  const sameDefault = sameValue(old.value, next.value) ? (isTelling ? 1 : 0.2) : 0;
  const path = overlap(old.pathWords, next.pathWords);
  const siblings = overlap(old.siblings, next.siblings) * Math.max(name, help);
  // Every switch is called this, so only its surroundings tell one from another.
  const nameWeight = old.path.at(-1) === "enabled" ? 0.5 : 1.5;
  const sum = nameWeight * name + (path === 1 ? 2.5 : 1.5 * path) + 2 * help + content + sameDefault + siblings;
  return crossesComponents(old, next, isSectionGone) ? sum / 2 : sum;
}

/** Finds where the keys of one version's defaults have gone, among the keys that only the next version has. */
export class NewPlaces {
  readonly #old: Defaults;
  readonly #next: Defaults;
  readonly #places: Place[] = [];

  constructor(old: Defaults, next: Defaults) {
    this.#old = old;
    this.#next = next;
    const collect = (parent: Value, before: Value | undefined, above: ValuePath) => {
      const siblings = keysOf(parent);
      if (!isMap(parent)) return;
      for (const [key, value] of parent) {
        const path = [...above, key];
        if (childOf(before, key) === undefined) this.#places.push(placeOf(next, path, value, siblings));
        collect(value, childOf(before, key), path);
      }
    };
    collect(next.defaults, old.defaults, []);
  }

  /** The likeliest first, and then any that are about as likely. */
  of(path: ValuePath): ValuePath[] {
    const value = valueAt(this.#old.defaults, path);
    if (value === undefined) return [];
    const old = placeOf(this.#old, path, value, keysOf(valueAt(this.#old.defaults, path.slice(0, -1))));
    const isSectionGone = valueAt(this.#next.defaults, path.slice(0, -1)) === undefined;
    const likely = this.#places
      .map((place) => ({ path: place.path, score: likeness(old, place, isSectionGone) }))
      .filter(({ score }) => score >= LEAST_LIKENESS)
      .sort((a, b) => b.score - a.score);
    return likely
      .filter(({ score }) => score >= likely[0]!.score - AS_LIKELY)
      .slice(0, MOST_PLACES)
      .map((place) => place.path);
  }
}
