import { checkStringSize, spend } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { lastEvaluated } from "./fault.ts";
import type { Parameter, TemplateFunction } from "./function.ts";
import type { CallSite, Slot } from "./instructions.ts";
import { typeName } from "./reflect.ts";
import type { Literal, Operand } from "./syntax.ts";
import { CallError, Dict, isList, Slice, TypedMap } from "./values.ts";

export function arityProblem(name: ByteString, callee: TemplateFunction, count: number): ByteString | undefined {
  const wanted = callee.parameters.length;
  if (callee.rest ? count >= wanted : count === wanted) return undefined;
  return `wrong number of args for ${name}: want ${callee.rest ? "at least " : ""}${wanted} got ${count}`;
}

/** What `convertArgument` gives for a value that its parameter refuses. */
const REFUSED = Symbol("refused");

function convertLiteral({ value, integer, float }: Literal, parameter: Parameter): unknown {
  if (typeof parameter !== "string") return (integer !== undefined && parameter.fromLiteral?.(integer)) || REFUSED;
  if (parameter === "int") return integer === undefined || integer >= 2n ** 63n ? REFUSED : Number(integer);
  if (parameter === "float64") return float ?? REFUSED;
  return parameter === "any" ? (value ?? REFUSED) : REFUSED;
}

/** Go converts nothing but literals. `node` is undefined for a piped value. */
function convertArgument(value: Slot, parameter: Parameter, node: Operand | undefined): unknown {
  switch (parameter) {
    case "string":
      return typeof value === "string" ? value : REFUSED;
    case "any":
      if (value !== undefined || node?.type !== "literal") return value ?? null;
      break;
    case "int":
      if (typeof value === "bigint") return Number(value);
      break;
    case "dict":
      if (value instanceof Dict) return value;
      if (value instanceof TypedMap && value.zero === null) return value.dict;
      return value === undefined && node?.type !== "literal" ? Dict.NIL : REFUSED;
    case "bool":
      return typeof value === "boolean" ? value : REFUSED;
    case "float64":
      if (typeof value === "number") return value;
      break;
    case "list":
      if (isList(value)) return value;
      if (value instanceof Slice && value.typeName === "[]interface {}") return value.items;
      return value === undefined && node?.type !== "literal" ? [] : REFUSED;
    default:
      if (value !== undefined && parameter.accepts(value)) return value;
  }
  return node?.type === "literal" ? convertLiteral(node, parameter) : REFUSED;
}

const GO_TYPES: Partial<Record<Parameter & string, string>> = {
  dict: "map[string]interface {}",
  list: "[]interface {}",
};

const HINTS = new Map([
  ["string float64", "quote the value, or pipe it through toString"],
  ["string bool", "quote the value, or pipe it through toString"],
  ["int float64", "numbers in values files are floats; pipe it through int"],
  ["int int64", "pipe it through int"],
  ["bool string", "write true or false without quotes"],
]);

function refusal(name: ByteString, value: Slot, parameter: Parameter, node: Operand | undefined): ByteString {
  if (node?.type === "literal" && value === undefined) return `${node.integer} overflows int`;
  const expected = typeof parameter === "string" ? (GO_TYPES[parameter] ?? parameter) : parameter.typeName;
  if (value === undefined || value === null)
    return `wrong type for ${name}: expected ${expected}, but the value is not set`;
  const hint = HINTS.get(`${expected} ${typeName(value)}`);
  return `wrong type for ${name}: expected ${expected}; got ${typeName(value)}${hint ? ` (${hint})` : ""}`;
}

/** The argument with this index has the wrong type. */
export class ArgumentError extends CallError {
  readonly index: number;
  private readonly site: CallSite;

  constructor(site: CallSite, index: number, value: Slot, parameter: Parameter) {
    super(refusal(site.name, value, parameter, site.written[index]));
    this.index = index;
    this.site = site;
  }

  /** In an action of several lines, this is on the line that Helm names. */
  offsetIn(text: ByteString): number {
    const { node, written } = this.site;
    const culprit = written[this.index] ?? node;
    const last = lastEvaluated(written[this.index] ?? written.at(-1) ?? node);
    return text.slice(culprit.at, last.at).includes("\n") ? last.at : culprit.at;
  }
}

/** Takes a call's arguments, and `receivers` more, off the stack. A variadic tail comes as one array, and the last place is left for the context. */
export function takeArguments(stack: Slot[], callee: TemplateFunction, site: CallSite, receivers: number): unknown[] {
  const { parameters, rest } = callee;
  const { written } = site;
  const first = stack.length - written.length;
  const count = site.isPiped ? written.length + 1 : written.length;
  // Arrays that grow by `push` start with room for 17 items, and calls are the commonest thing that a template does.
  const fixed = parameters.length;
  const args = Array<unknown>(fixed + (rest ? 2 : 1));
  const tail = rest ? (args[fixed] = Array<unknown>(count - fixed)) : args;
  let size = 0;
  for (let i = 0; i < count; i++) {
    const isWritten = i < written.length;
    const value = stack[isWritten ? first + i : first - receivers - 1];
    const isFixed = i < fixed;
    const parameter = isFixed ? parameters[i]! : rest!;
    const argument = convertArgument(value, parameter, isWritten ? written[i] : undefined);
    if (argument === REFUSED) throw new ArgumentError(site, i, value, parameter);
    if (typeof value === "string") size += value.length;
    if (isFixed) args[i] = argument;
    else tail[i - fixed] = argument;
  }
  if (size >= 32) {
    checkStringSize(size);
    spend(size >> 5);
  }
  for (let i = count + receivers; i > 0; i--) stack.pop();
  return args;
}
