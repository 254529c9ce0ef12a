import { camelCase } from "../authoring/naming.ts";
import type { ValuePath } from "../core/diagnostic.ts";
import { sizeOf, type Value, valueAt } from "../fields/value.ts";
import { textAt } from "./cluster-fields.ts";
import { isInContainer } from "./liftable.ts";

/** The words for a field: its key, or the name of the list item that it is in, as with a variable's `value`. */
function wordsFor(resource: Value, field: ValuePath): string[] {
  const key = field.at(-1)!;
  if (typeof key === "number")
    return [...wordsFor(resource, field.slice(0, -1)), textAt(resource, ...field, "name") || String(key)];
  const item = typeof field.at(-2) === "number" ? textAt(resource, ...field.with(-1, "name")) : "";
  if (item === "" || isInContainer(field)) return [key];
  return key === "value" ? [item] : [item, key];
}

/** Gives each lifted field a path of its own in the chart's values: `web.image`, `web.proxy.image`, `webService.type`. */
export class ValueNames {
  readonly #chartName: string;
  readonly #sections = new Map<Value, string>();
  /** Dotted paths, each with whether several fields may share it. Helm has a use for `global`. */
  readonly #taken = new Map([["global", false]]);

  constructor(chartName: string) {
    this.#chartName = chartName;
  }

  pathFor(resource: Value, field: ValuePath): string[] {
    const path = [this.#sectionOf(resource)];
    const depth = field.findIndex((_, at) => isInContainer(field.slice(0, at + 1)));
    const isAlone = field[depth - 2] === "containers" && sizeOf(valueAt(resource, field.slice(0, depth - 1))) === 1;
    if (depth >= 0 && !isAlone)
      path.push(this.#claim(path, camelCase([textAt(resource, ...field.slice(0, depth), "name")]), true));
    return [...path, this.#claim(path, camelCase(wordsFor(resource, field)), false)];
  }

  #sectionOf(resource: Value): string {
    if (!this.#sections.has(resource)) {
      const [kind, full] = [textAt(resource, "kind"), textAt(resource, "metadata", "name")];
      const name = (full.startsWith(`${this.#chartName}-`) ? full.slice(this.#chartName.length) : full) || kind;
      const wanted = camelCase(this.#taken.has(camelCase([name])) ? [name, kind] : [name]);
      this.#sections.set(resource, this.#claim([], wanted, false));
    }
    return this.#sections.get(resource)!;
  }

  #claim(parent: readonly string[], wanted: string, isShared: boolean): string {
    for (let count = 1; ; count++) {
      const name = count === 1 ? wanted : `${wanted}${count}`;
      const dotted = [...parent, name].join(".");
      if (this.#taken.has(dotted) && !(isShared && this.#taken.get(dotted))) continue;
      this.#taken.set(dotted, isShared);
      return name;
    }
  }
}
