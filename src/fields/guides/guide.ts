import type { JsonValue } from "../../engine/usage.ts";
import type { Rule } from "../../kubernetes/names.ts";
import type { Shape } from "../shape.ts";
import { childOf, fromJson, isCollection, isList, valueAt, type Key, type Value, type ValueList } from "../value.ts";

/** A value whose meaning is known. */
export interface Subject {
  value: Value;
  chartDefault: Value | undefined;
  shape: Shape;
}

export interface Remark {
  text: string;
  isObjection: boolean;
}

export interface Input {
  label: string;
  example?: string;
  initial?: string;
  /** The first is chosen at the start. */
  choices?: readonly string[];
  /** It may depend on the recipe's answers. */
  isOptional?: boolean | ((...answers: string[]) => boolean);
  /** Spaces around it count. */
  isVerbatim?: boolean;
  rule?: Rule;
}

/** A well-formed change, made from a few answers. Without inputs it is a preset. */
export interface Recipe {
  label: string;
  inputs: readonly Input[];
  /** `answers` are in the order of the inputs. */
  apply: (value: Value, ...answers: string[]) => Value;
}

/** What the form can say and offer for a value, beyond its own rows. */
export interface Guide {
  remarks?: readonly Remark[];
  /** What each recipe adds one of, if that is what they do. */
  adds?: string;
  /** Words that the recipes' labels continue, as in "Check by". */
  lead?: string;
  recipes?: readonly Recipe[];
}

/** Undefined where the chart gives the value another form than Kubernetes does. */
export type Guider = (subject: Subject) => Guide | undefined;

export const summary = (text: string): Remark => ({ text, isObjection: false });

export const objections = (...texts: (string | false | undefined)[]): Remark[] =>
  texts.flatMap((text) => (text ? [{ text, isObjection: true }] : []));

/** The chart may pass it to `tpl`, so what Kubernetes gets is unknown. */
export const isTemplate = (text: string): boolean => text.includes("{{");

export const breach = (rule: Rule | undefined, text: string): string | undefined =>
  isTemplate(text) ? undefined : rule?.(text);

/** For each input, why its answer will not do. */
export const faultsIn = ({ inputs }: Recipe, answers: readonly string[]): (string | undefined)[] =>
  inputs.map(({ label, isOptional, rule }, index) => {
    if (answers[index]) return breach(rule, answers[index]);
    return (typeof isOptional === "function" ? isOptional(...answers) : isOptional) ? undefined : `${label} is needed.`;
  });

export function textAt(root: Value | undefined, ...path: Key[]): string {
  const value = valueAt(root, path);
  return isCollection(value) ? "" : String(value ?? "");
}

export const isSet = (map: Value | undefined, key: string): boolean => (childOf(map, key) ?? null) !== null;

export const itemsOf = (value: Value | undefined): ValueList => (isList(value) ? value : []);

export const appended = (list: Value | undefined, item: JsonValue): Value => [...itemsOf(list), fromJson(item)];

/** Whether the value is a list or a map, or is unset and may become one. */
export function holds({ value, chartDefault, shape }: Subject, type: "list" | "map"): boolean {
  const sample = value ?? chartDefault ?? null;
  if (sample === null) return shape.types?.includes(type) ?? true;
  return isCollection(sample) && isList(sample) === (type === "list");
}

export const holdsMaps = (subject: Subject): boolean =>
  holds(subject, "list") && itemsOf(subject.value).every((item) => item instanceof Map);

/** A template that picks keys from each item would drop any other. */
export const itemsTake = ({ shape }: Subject, key: string): boolean => shape.items?.properties?.has(key) ?? true;

/** Refuses what an item of the list has under `key` already. */
export const unique =
  (list: Value, key: string, rule?: Rule): Rule =>
  (text) =>
    itemsOf(list).some((item) => textAt(item, key) === text) ? `The list has ${text} already.` : rule?.(text);
