import { childOf, isCollection, isList, isMap, type Value } from "../value.ts";
import { textIn } from "./loose.ts";

const ROOT_ADDRESS = "file:///values.schema.json";
const MAX_ADDRESS_LENGTH = 2000;

function absolute(reference: string, base: string): string | undefined {
  if (!URL.canParse(reference, base)) return undefined;
  const { href } = new URL(reference, base);
  return href.length > MAX_ADDRESS_LENGTH ? undefined : href.replace(/#$/, "");
}

function atPointer(resource: Value | undefined, pointer: string): Value | undefined {
  let steps: string[];
  try {
    steps = decodeURIComponent(pointer).split("/").slice(1);
  } catch {
    return undefined;
  }
  return steps.reduce((value, step) => {
    return childOf(value, isList(value) ? Number(step) : step.replaceAll("~1", "/").replaceAll("~0", "~"));
  }, resource);
}

/** For each schema in `root` that has a `$ref`, its target, if that is in `root` too. Nothing is fetched. */
export function referencesIn(root: Value): Map<Value, Value | undefined> {
  const named = new Map<string | undefined, Value>([[ROOT_ADDRESS, root]]);
  const addresses = new Map<Value, string>();
  const queue = [{ value: root, base: ROOT_ADDRESS }];
  for (const { value, base: outer } of queue) {
    const id = textIn(value, "$id");
    const base = (id && absolute(id, outer)) ?? outer;
    const anchor = textIn(value, "$anchor");
    const reference = textIn(value, "$ref");
    const address = reference && absolute(reference, base);
    if (base !== outer) named.set(base, value);
    if (anchor) named.set(absolute(`#${anchor}`, base), value);
    if (address) addresses.set(value, address);
    if (isMap(value) || isList(value))
      for (const child of value.values()) if (isCollection(child)) queue.push({ value: child, base });
  }
  const targetOf = (address: string) => {
    const hash = address.indexOf("#/");
    return hash < 0 ? named.get(address) : atPointer(named.get(address.slice(0, hash)), address.slice(hash + 1));
  };
  return new Map(Array.from(addresses, ([schema, address]) => [schema, targetOf(address)]));
}
