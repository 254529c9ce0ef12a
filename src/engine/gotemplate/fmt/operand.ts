import { checkStringSize, spendOnBytes, visit } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { entriesOf, isNil, itemsOf, kindName, typeName } from "../reflect.ts";
import { Bytes, Complex, GoValue, Integer, Struct, type Value } from "../values.ts";
import type { Style } from "./directives.ts";
import { pad, printBoolean, printFloat, printInteger, printString, printText } from "./scalars.ts";

const NIL = "<nil>";

/** Go prints where a value is in memory, which differs from run to run. */
const ADDRESS = 0xc000000000n;

const isExported = (field: string): boolean => field[0]! <= "Z";

function printComplex({ real, imaginary }: Complex, style: Style): ByteString | undefined {
  const realPart = printFloat(real, style);
  return realPart && `(${realPart}${printFloat(imaginary, { ...style, plus: true })}i)`;
}

function printAddress(value: Value, style: Style): ByteString | undefined {
  if (!["map", "slice", "ptr"].includes(kindName(value))) return undefined;
  const address = isNil(value) ? 0n : ADDRESS;
  if (style.verb === "v" && style.goSyntax) return `(${typeName(value)})(0x${address.toString(16)})`;
  if (style.verb === "v" || style.verb === "p") {
    return printInteger(address, true, { ...style, verb: "x", sharp: !style.sharp });
  }
  return "bodxX".includes(style.verb) ? printInteger(address, true, style) : undefined;
}

/** Prints one operand, and all that it holds, in one style. */
class OperandPrinter {
  text: ByteString = "";
  #style: Style;

  constructor(style: Style) {
    this.#style = style;
  }

  print(value: Value): void {
    const style = this.#style;
    const { verb } = style;
    if (value === null) this.#write(verb === "v" || verb === "T" ? pad(NIL, style) : `%!${verb}(${NIL})`);
    else if (verb === "T") this.#write(printText(typeName(value), style));
    else if (verb === "p") this.#leaf(value, printAddress(value, style));
    else if (verb === "w" && !(value instanceof Bytes)) this.#wrongVerb(value);
    else this.#value(value, 0, true);
  }

  #write(piece: ByteString): void {
    spendOnBytes(piece.length);
    checkStringSize(this.text.length + piece.length);
    this.text += piece;
  }

  #leaf(value: Value, printed: ByteString | undefined): void {
    if (printed === undefined) this.#wrongVerb(value);
    else this.#write(printed);
  }

  #wrongVerb(value: Value): void {
    const style = this.#style;
    this.#write(`%!${style.verb}(${typeName(value)}=`);
    this.#style = { ...style, verb: "v" };
    this.#value(value, 0, false);
    this.#style = style;
    this.#write(")");
  }

  #value(value: Value, depth: number, usesMethods: boolean): void {
    visit(depth);
    const style = this.#style;
    if (typeof value === "string") this.#leaf(value, printString(value, style));
    else if (typeof value === "number") this.#leaf(value, printFloat(value, style));
    else if (typeof value === "bigint") this.#leaf(value, printInteger(value, false, style));
    else if (typeof value === "boolean") this.#leaf(value, printBoolean(value, style));
    else if (value === null) this.#write(style.goSyntax ? "interface {}(nil)" : NIL);
    else if (value instanceof Complex) this.#leaf(value, printComplex(value, style));
    else if (
      usesMethods &&
      value instanceof GoValue &&
      value.stringer &&
      !style.goSyntax &&
      "vsxXq".includes(style.verb)
    )
      this.#leaf(value, printString(value.stringer(), style));
    else if (usesMethods && style.goSyntax && value instanceof GoValue && value.goString) this.#write(value.goString());
    else if (value instanceof Integer) this.#leaf(value, printInteger(value.value, value.kind[0] === "u", style));
    else if (value instanceof Bytes && "sxXq".includes(style.verb)) this.#leaf(value, printString(value.text, style));
    else if (value instanceof Struct) this.#struct(value, depth, usesMethods);
    else this.#collection(value, depth, usesMethods);
  }

  #struct(struct: Struct, depth: number, usesMethods: boolean): void {
    const { goSyntax, fieldNames } = this.#style;
    if (struct.kind === "ptr" && depth > 0) return this.#leaf(struct, printAddress(struct, this.#style));
    this.#write(`${struct.kind === "ptr" ? "&" : ""}${goSyntax ? struct.typeName.replace("*", "") : ""}{`);
    let separator = "";
    for (const [name, field] of struct.fields) {
      this.#write(goSyntax || fieldNames ? `${separator}${name}:` : separator);
      this.#value(field, depth + 1, usesMethods && isExported(name));
      separator = goSyntax ? ", " : " ";
    }
    this.#write("}");
  }

  #collection(collection: Value, depth: number, usesMethods: boolean): void {
    const { goSyntax } = this.#style;
    const entries = entriesOf(collection);
    if (goSyntax) {
      this.#write(collection instanceof Bytes && depth === 0 ? "[]byte" : typeName(collection));
      if (isNil(collection)) return this.#write("(nil)");
    }
    this.#write(goSyntax ? "{" : entries ? "map[" : "[");
    const members = entries?.keys() ?? itemsOf(collection) ?? [];
    for (let i = 0; i < members.length; i++) {
      if (i > 0) this.#write(goSyntax ? ", " : " ");
      this.#value(members[i]!, depth + 1, usesMethods);
      if (!entries) continue;
      this.#write(":");
      this.#value(entries.get(members[i] as ByteString)!, depth + 1, usesMethods);
    }
    this.#write(goSyntax ? "}" : "]");
  }
}

export function printOperand(value: Value, style: Style): ByteString {
  const printer = new OperandPrinter(style);
  printer.print(value);
  return printer.text;
}
