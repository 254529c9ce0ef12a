import { fn, type TemplateFunction } from "../../gotemplate/function.ts";
import { CallError, Dict, TypedMap } from "../../gotemplate/values.ts";
import { toYaml } from "../functions/yaml.ts";
import { tableAt, valueAt } from "../values/paths.ts";

/** Helm's `Values` type, which `.Values`, `.Template` and the `.` of a template file have. */
export class ValuesMap extends TypedMap {
  constructor(typeName: string, dict: Dict) {
    super(typeName, dict, null);
  }

  override method(name: string): TemplateFunction | undefined {
    switch (name) {
      case "AsMap":
        return fn([], () => (this.dict.size > 0 ? this.dict : new Dict()));
      case "YAML":
        return fn([], () => `${toYaml(this.dict)}\n`);
      case "Table":
        return fn(["string"], (path) => {
          const table = tableAt(this.dict, path);
          if (!table) throw new CallError(`"${path}" is not a table`);
          return new ValuesMap(this.typeName, table);
        });
      case "PathValue":
        return fn(["string"], (path) => {
          const value = path === "" ? undefined : valueAt(this.dict, path);
          if (value === undefined || value instanceof Dict) throw new CallError(`"${path}" is not a value`);
          return value;
        });
      default:
        return undefined;
    }
  }
}
