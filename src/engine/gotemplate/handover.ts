import type { ByteString } from "../../core/bytes.ts";
import type { Ledger } from "../incremental/ledger.ts";
import { Reconciler } from "./reconcile.ts";
import type { Dict, Maker, Value } from "./values.ts";

/** The lists and maps that a run put under each key of each shared dict, oldest first. */
type Written = Map<Dict, Map<ByteString, Value[]>>;

/**
 * Some charts rebuild all of `.Values` and put it in the place of the old. When such a file runs again, this moves
 * what it built into the dicts of its earlier run, so that its kept calls and the later files see only what differs.
 */
export class Handover implements Maker {
  private readonly ledger: Ledger;
  private earlier: Written | undefined = undefined;
  private run: { written: Written; reconciler: Reconciler } | undefined = undefined;
  private hadAliases = false;

  constructor(ledger: Ledger) {
    this.ledger = ledger;
  }

  /** The writes of the earlier run must have been taken back. Its results are void from here on. */
  startRun(): void {
    this.earlier = this.run?.written;
    this.hadAliases = this.run?.reconciler.hasAliases ?? false;
    this.run = undefined;
  }

  publish(dict: Dict, key: ByteString, value: Value): Value {
    const { written, reconciler } = (this.run ??= {
      written: new Map() as Written,
      reconciler: new Reconciler(this.ledger, this, this.hadAliases),
    });
    const values = valuesUnder(written, dict, key);
    const patched = reconciler.patch(this.earlier?.get(dict)?.get(key)?.[values.length], value);
    values.push(patched);
    return patched;
  }
}

function valuesUnder(written: Written, dict: Dict, key: ByteString): Value[] {
  let entries = written.get(dict);
  if (!entries) written.set(dict, (entries = new Map<ByteString, Value[]>()));
  let values = entries.get(key);
  if (!values) entries.set(key, (values = []));
  return values;
}
