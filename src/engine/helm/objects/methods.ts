import type { FunctionTable, TemplateFunction } from "../../gotemplate/function.ts";

/** A template chooses `name`, which must not reach what every JavaScript object inherits. */
export const methodIn = (methods: FunctionTable, name: string): TemplateFunction | undefined =>
  Object.hasOwn(methods, name) ? methods[name] : undefined;
