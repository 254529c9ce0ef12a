import { firstFacts } from "../merge-shapes.ts";
import type { Shape, ValueType } from "../shape.ts";
import { allowsType, typeOfValue } from "../value-type.ts";
import { isBlank, isCollection, type Value } from "../value.ts";
import type { Target } from "./api-shapes.ts";

const allows = (types: Shape["types"], type: ValueType): boolean => !types || allowsType(types, type);

const isUnchanged = ({ as }: Pick<Target, "as">): boolean => as === "value" || as === "tree";

/** A default that the field would refuse shows that the template does more with the value than could be seen. */
function fits(target: Target, value: Value): boolean {
  const { types, choices } = target.shape!;
  if (isBlank(value)) return !isCollection(value) || allows(types, "map") || allows(types, "list");
  if (choices && !choices.some((choice) => choice === value)) return false;
  return isUnchanged(target) ? allows(types, typeOfValue(value)) : typeof value !== "boolean" && !isCollection(value);
}

/** What a value takes over from the fields that it fills. `targets` has the most telling first. */
export function factsFrom(targets: readonly Target[], value: Value): Shape {
  const fitting = targets.filter(
    (each) => each.shape && each.as !== "part" && each.as !== "source" && fits(each, value),
  );
  // A template that takes either a text or a tree has a field for each, and the default tells which is the usual one.
  const alike = fitting.filter(({ shape }) => allows(shape!.types, typeOfValue(value)));
  const whole = alike.length > 0 && fitting.some(({ shape }) => shape!.properties) ? alike : fitting;
  const unchanged = whole.filter(isUnchanged).map(({ shape }) => shape!);
  const meant = whole.find(({ shape }) => shape!.meaning)?.shape!.meaning;
  const meaning = meant === "port" && typeof value === "string" && /[a-z]/i.test(value) ? undefined : meant;
  const choices = whole.find(({ shape }) => shape!.choices)?.shape!.choices;
  const facts: Shape = { meaning, description: whole[0]?.shape!.description };
  // A conversion may be what makes one of the choices out of the value.
  if (unchanged.length === 0 && isBlank(value)) facts.suggestions = choices;
  else facts.choices = value === "" && choices && !choices.includes("") ? ["", ...choices] : choices;

  const [first] = unchanged;
  if (!first) return firstFacts(facts);
  const types = new Set(first.types?.filter((type) => unchanged.every((other) => allows(other.types, type))));
  if (types.size > 0) {
    if (value !== null && !allows([...types], typeOfValue(value))) types.add(typeOfValue(value));
    if (targets.some(({ as }) => as === "source")) types.add("string");
    facts.types = [...types];
  }
  const { minimum, maximum, properties, others, items } = first;
  // Templates often leave a field out while its value is 0.
  const isBelow = typeof value === "number" && value < (minimum ?? value);
  return firstFacts({
    ...facts,
    minimum: isBelow ? undefined : minimum,
    maximum,
    properties,
    others,
    items,
  });
}
