import type { ByteString } from "../../core/bytes.ts";
import { formatValue } from "./fmt/format.ts";
import type { Slot } from "./instructions.ts";
import { entriesOf, integerOf, itemsOf } from "./reflect.ts";
import { CallError, Integer, type List, type Value } from "./values.ts";

/** A `range` under way. It sees the entries that its map had when it began. */
export class Loop {
  readonly outer: Loop | undefined;
  readonly length: number;
  index = -1;
  private readonly subject: Slot;
  private readonly keys: readonly ByteString[] | undefined;
  private readonly items: List | undefined;

  constructor(subject: Slot, variables: number, outer: Loop | undefined) {
    this.outer = outer;
    this.subject = subject;
    const entries = entriesOf(subject ?? null);
    this.keys = entries?.keys();
    this.items = subject === undefined ? [] : (this.keys?.map((key) => entries!.get(key)!) ?? itemsOf(subject));
    this.length = this.items?.length ?? countOf(subject!, variables);
  }

  get key(): ByteString | bigint {
    return this.keys?.[this.index] ?? BigInt(this.index);
  }

  get item(): Value {
    if (this.items) return this.items[this.index]!;
    const subject = this.subject;
    return subject instanceof Integer ? new Integer(BigInt(this.index), subject.kind, subject.typeName) : this.key;
  }
}

function countOf(subject: Value, variables: number): number {
  const count = integerOf(subject);
  if (count === undefined) {
    const shown = typeof subject === "string" ? "a string" : formatValue(subject);
    throw new CallError(`range can't iterate over ${shown}: it needs a list or a map`);
  }
  if (variables > 1) throw new CallError(`can't use ${count} to iterate over more than one variable`);
  return Math.max(0, Number(count));
}
