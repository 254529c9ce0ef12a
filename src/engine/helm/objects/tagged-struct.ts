import { isTrue } from "../../gotemplate/reflect.ts";
import { Struct, type Value } from "../../gotemplate/values.ts";

/** A struct whose fields have other names in JSON, where they are left out when empty unless `alwaysShown`. */
export class TaggedStruct extends Struct {
  readonly #jsonName: (field: string) => string;
  readonly #alwaysShown: readonly string[];

  constructor(
    typeName: string,
    fields: Readonly<Record<string, Value>>,
    jsonName: (field: string) => string,
    alwaysShown: readonly string[] = [],
  ) {
    super(typeName, fields);
    this.#jsonName = jsonName;
    this.#alwaysShown = alwaysShown;
  }

  override marshal(): Struct {
    const shown = [...this.fields].filter(([field, value]) => isTrue(value) || this.#alwaysShown.includes(field));
    return new Struct(this.typeName, Object.fromEntries(shown.map(([field, value]) => [this.#jsonName(field), value])));
  }
}
