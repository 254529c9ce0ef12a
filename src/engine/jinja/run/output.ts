import { checkListSize, checkStringSize, limitNodes, spendOnBytes, visit } from "../../../core/budget.ts";
import { OMIT } from "../objects.ts";
import { str } from "../printing.ts";
import type { Statement, StatementOf } from "../syntax/tree.ts";
import { Dict, iterate, LITERALS, Tuple, Undefined, type Value } from "../values.ts";
import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";

/** What a template printed, piece by piece. The pieces stay values until they are joined. */
export type Output = Value[];

/** A later change to a printed variable shows in the output. One to a list or dict that the template wrote does not. */
function asPrinted(value: Value): Value {
  if (typeof value !== "object" || value === null || !LITERALS.has(value)) return value;
  return value instanceof Dict ? new Dict(value.slots()) : [...iterate(value)];
}

/** Outputs whose pieces a template gets to see. In them, the texts on both sides of a comment are one. */
const listings = new WeakSet<Output>();

export function listing(): Output {
  const output: Output = [];
  listings.add(output);
  return output;
}

export function writeText({ text, followsText }: StatementOf<"text">, output: Output, run: Run): void {
  if (followsText && listings.has(output)) output.push(str(output.pop()!) + text);
  else write(output, text, run, true);
}

export function write(output: Output, value: Value, run: Run, isText = false): void {
  if (value === null) return;
  checkListSize(output.push(asPrinted(value)));
  run.observer?.wrote(output, isText);
}

/** A value as Ansible hands it on: tuples become lists, and `omit` drops out. `leaf` sees all but containers. */
export function finalized(value: Value, leaf: (value: Value) => Value, depth = 0): Value {
  if (typeof value !== "object" || value === null) return value;
  visit(depth);
  const inner = (item: Value) => finalized(item, leaf, depth + 1);
  if (value instanceof Dict) {
    const kept = value.entries().filter(([, item]) => item !== OMIT);
    return new Dict(kept.map(([key, item]) => [inner(key), inner(item)]));
  }
  const items = Array.isArray(value) ? value : value instanceof Tuple && !value.fields ? value.items : undefined;
  return items ? items.filter((item) => item !== OMIT).map((item) => (visit(depth), inner(item))) : leaf(value);
}

export function printed(value: Value, run: Run): string {
  if (value === OMIT) return "";
  limitNodes();
  return str(finalized(value, (leaf) => (leaf instanceof Undefined ? (run.stumble(leaf), "") : leaf)));
}

/** None for no output, a lone piece as it is, and otherwise a text. */
export function join(output: Output, run: Run): Value {
  const texts: string[] = [];
  const concatenate = () => {
    let size = 0;
    for (const piece of output) {
      texts.push(typeof piece === "string" ? piece : printed(piece, run));
      checkStringSize((size += texts.at(-1)!.length));
    }
    spendOnBytes(size);
    return texts.join("");
  };
  const value = output.length > 1 ? run.attempt(concatenate) : (output[0] ?? null);
  run.observer?.joined(output, value, texts);
  return value;
}

/** What the statements print, as a value. */
export function capture(body: readonly Statement[], scope: Scope, run: Run, output: Output = []): Value {
  run.execute(body, scope, output, run);
  return join(output, run);
}
