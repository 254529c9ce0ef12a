import { stringify } from "yaml";
import type { Dice } from "../dice.ts";
import { some } from "./generator.ts";

export type Table = Record<string, unknown>;

/** Few, so that tables from different files collide. */
export const KEYS = ["a", "b", "c"];

export const yamlOf = (data: unknown): string => stringify(data, { version: "1.1", aliasDuplicateObjects: false });

const leaf = (dice: Dice): unknown =>
  dice.pick([
    null,
    null,
    true,
    false,
    dice.between(0, 99),
    `s${dice.between(0, 99)}`,
    [],
    [null, { a: null, b: 1 }],
    {},
  ]);

export const table = (dice: Dice, depth: number): Table =>
  Object.fromEntries(
    some(dice, 0.55, KEYS).map((key) => [key, depth > 1 && dice.chance(0.65) ? table(dice, depth - 1) : leaf(dice)]),
  );

/** Nearly always a table: the rest are the type clashes. */
export const mostly = (dice: Dice, value: Table): unknown => (dice.chance(0.04) ? leaf(dice) : value);

/** The argument of `--set` for each of a few leaves of `values`. */
export function assignmentsOf(dice: Dice, values: unknown, path: readonly string[] = []): string[] {
  if (values === null || typeof values !== "object") return [`${path.join(".")}=${String(values as string)}`];
  if (Array.isArray(values)) return [dice.pick([`${path.join(".")}={x,null}`, `${path.join(".")}[1].a=1`])];
  return some(dice, 0.5, Object.entries(values)).flatMap(([key, value]) => assignmentsOf(dice, value, [...path, key]));
}
