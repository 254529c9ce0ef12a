import { fn, type FunctionTable } from "../gotemplate/function.ts";
import { deepEqual, kindName, typeName } from "../gotemplate/reflect.ts";

export const reflectionFunctions: FunctionTable = {
  typeOf: fn(["any"], typeName),
  typeIs: fn(["string", "any"], (name, value) => typeName(value) === name),
  typeIsLike: fn(["string", "any"], (name, value) => [name, `*${name}`].includes(typeName(value))),
  kindOf: fn(["any"], kindName),
  kindIs: fn(["string", "any"], (name, value) => kindName(value) === name),
  deepEqual: fn(["any", "any"], (a, b) => deepEqual(a, b)),
};
