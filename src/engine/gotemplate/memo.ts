import { spend, stepsLeft } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { BoundedCache } from "../../core/cache.ts";
import type { ClusterQuery } from "../dialect.ts";
import { type Ledger, type Reads, type Recording, stillHold } from "../incremental/ledger.ts";
import { ArgumentKey } from "./argument-key.ts";
import { type Frame, placeOf } from "./frame.ts";
import type { Slot } from "./instructions.ts";
import type { Routine } from "./runtime.ts";

/** The outcome of a call of a named template that changed nothing outside itself. */
interface Memo {
  output: ByteString;
  reads: Reads;
  queries: readonly ClusterQuery[];
  steps: number;
  /** How deep its own calls went. */
  height: number;
}

/** Stands in for the memos of a call that draws random values. They are kept by the place of the call as well. */
const BY_PLACE = Symbol("by place");

export type Memos = BoundedCache<string, Memo | typeof BY_PLACE>;

const CACHE_BYTES = 32_000_000;
const LARGEST = { reads: 2000, output: 65_536 };
const NO_QUERIES: readonly ClusterQuery[] = [];

export const emptyMemos = (): Memos =>
  new BoundedCache(CACHE_BYTES, (memo, key) =>
    memo === BY_PLACE ? key.length : 200 + key.length + memo.output.length + memo.reads.cells.length * 16,
  );

/** The state of the run when a call began that may be worth keeping. */
export interface MemoStart {
  key: ArgumentKey;
  recording: Recording;
  effects: number;
  draws: number;
  queries: number;
  stepsLeft: number;
}

/** Answers the calls of one run from earlier ones, and keeps new ones. It has to be told of all that they do. */
export class CallMemory {
  readonly queries: ClusterQuery[] = [];
  draws = 0;
  demands = 0;
  private readonly ledger: Ledger;
  private readonly memos: Memos;
  private readonly deepest: number;

  /** No call is answered that would go `deepest` levels down, where a limit could stop it. */
  constructor(ledger: Ledger, memos: Memos, deepest: number) {
    this.ledger = ledger;
    this.memos = memos;
    this.deepest = deepest;
  }

  /** The call's output if it is known, or else what `keep` needs once it has run. */
  recall(routine: Routine, dot: Slot, caller: Frame): ByteString | MemoStart | undefined {
    const ledger = this.ledger;
    if (ledger.isSpoiled || caller.depth >= this.deepest) return undefined;
    const key = new ArgumentKey(routine.id, dot);
    if (key.text === undefined) return undefined;
    const found = this.memos.get(key.text);
    const memo = found === BY_PLACE ? (this.memos.get(key.text + placeOf(caller)) as Memo | undefined) : found;
    if (!memo || caller.depth + memo.height + 1 >= this.deepest || !stillHold(memo.reads)) {
      const effects = this.demands + ledger.writes.length;
      return {
        key,
        recording: ledger.begin(),
        effects,
        draws: this.draws,
        queries: this.queries.length,
        stepsLeft: stepsLeft(),
      };
    }
    ledger.inherit(memo.reads);
    for (let i = 0; i < memo.queries.length; i++) this.queries.push(memo.queries[i]!);
    if (found === BY_PLACE) this.draws++;
    caller.height = Math.max(caller.height, memo.height + 1);
    spend(memo.steps);
    return memo.output;
  }

  keep({ memoStart: start, output, height, caller }: Frame): void {
    if (!start) return;
    const ledger = this.ledger;
    const asked = this.queries.length - start.queries;
    const isSmall = ledger.sizeOf(start.recording) + asked <= LARGEST.reads && output.length <= LARGEST.output;
    if (!isSmall || this.demands + ledger.writes.length !== start.effects || start.key.wasChanged) {
      return ledger.drop(start.recording);
    }
    const queries = asked > 0 ? this.queries.slice(start.queries) : NO_QUERIES;
    const memo = { output, reads: ledger.end(start.recording), queries, steps: start.stepsLeft - stepsLeft(), height };
    const drew = this.draws > start.draws;
    this.memos.set(start.key.text!, drew ? BY_PLACE : memo);
    if (drew) this.memos.set(start.key.text! + placeOf(caller!), memo);
  }
}
