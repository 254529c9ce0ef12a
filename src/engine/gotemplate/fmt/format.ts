import { checkStringSize, spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { BoundedCache } from "../../../core/cache.ts";
import { integerOf, typeName } from "../reflect.ts";
import { Integer, type List, type Value } from "../values.ts";
import { type Directive, type Format, LARGEST_WIDTH, parseFormat, plainStyle, type Style } from "./directives.ts";
import { formatFloat } from "./float.ts";
import { printOperand } from "./operand.ts";
import { quote } from "./quote.ts";

const PLAIN = plainStyle("v");

/** Go's `%v`. */
export function formatValue(value: Value): ByteString {
  if (typeof value === "string") return value;
  if (typeof value === "number") {
    const magnitude = Math.abs(value);
    return magnitude >= 1e-4 && magnitude < 1e6 ? String(value) : formatFloat(value, "g", -1);
  }
  if (typeof value !== "object") return String(value);
  return value instanceof Integer && !value.stringer ? String(value.value) : printOperand(value, PLAIN);
}

/** Operands are set apart where neither is a string. */
export function sprint(args: List): ByteString {
  let text = "";
  for (let i = 0; i < args.length; i++) {
    const arg = args[i]!;
    if (i > 0 && typeof arg !== "string" && typeof args[i - 1] !== "string") text += " ";
    checkStringSize((text += formatValue(arg)).length);
  }
  return text;
}

export function sprintln(args: List): ByteString {
  let text = "";
  for (let i = 0; i < args.length; i++) checkStringSize((text += (i > 0 ? " " : "") + formatValue(args[i]!)).length);
  return `${text}\n`;
}

function printBare(value: Value, style: Style): ByteString {
  const { verb } = style;
  if (verb === "v" || (verb === "d" && typeof value === "bigint")) return formatValue(value);
  if (typeof value === "string") {
    if (verb === "s") return value;
    if (verb === "q") return quote(value);
  }
  return verb === "d" && value instanceof Integer ? String(value.value) : printOperand(value, style);
}

/** The operands of one call, and which of them is next. */
interface Operands {
  args: List;
  next: number;
}

function takeSize(operands: Operands): number | undefined {
  if (operands.next >= operands.args.length) return undefined;
  const size = Number(integerOf(operands.args[operands.next++]!));
  return Math.abs(size) <= LARGEST_WIDTH ? size : undefined;
}

function printDirective(directive: Directive, operands: Operands): ByteString {
  let { style, hasMisplacedIndex: hasBadIndex } = directive;
  let complaints = "";
  for (const step of directive.steps) {
    if (step === "width") {
      const width = takeSize(operands);
      if (width === undefined) complaints += "%!(BADWIDTH)";
      else style = { ...style, width: Math.abs(width), minus: style.minus || width < 0 };
    } else if (step === "precision") {
      const precision = takeSize(operands);
      if (precision === undefined || precision < 0) complaints += "%!(BADPREC)";
      else style = { ...style, precision };
    } else if (step >= 0 && step < operands.args.length) operands.next = step;
    else hasBadIndex = true;
  }
  if (style.verb === "") return `${complaints}%!(NOVERB)`;
  if (style.verb === "%") return `${complaints}%`;
  if (hasBadIndex) return `${complaints}%!${style.verb}(BADINDEX)`;
  if (operands.next >= operands.args.length) return `${complaints}%!${style.verb}(MISSING)`;
  return complaints + printOperand(operands.args[operands.next++]!, style);
}

function describeExtra(extra: List): ByteString {
  let text = "";
  for (const arg of extra) {
    text += `${text && ", "}${arg === null ? "" : `${typeName(arg)}=`}${formatValue(arg)}`;
    checkStringSize(text.length);
  }
  return `%!(EXTRA ${text})`;
}

const CACHED_BYTES = 100_000;
const formats = new BoundedCache<ByteString, Format>(CACHED_BYTES, (_, format) => format.length + 16);

export function sprintf(format: ByteString, args: List): ByteString {
  const { directives, after, hasIndexes } = formats.get(format) ?? formats.set(format, parseFormat(format));
  spend(directives.length);
  const operands = { args, next: 0 };
  let text = "";
  for (let i = 0; i < directives.length; i++) {
    const directive = directives[i]!;
    const { style } = directive;
    const isSimple = directive.isBare && style.verb > "%" && operands.next < args.length;
    text +=
      directive.before + (isSimple ? printBare(args[operands.next++]!, style) : printDirective(directive, operands));
    checkStringSize(text.length);
  }
  text += after;
  return hasIndexes || operands.next >= args.length ? text : text + describeExtra(args.slice(operands.next));
}
