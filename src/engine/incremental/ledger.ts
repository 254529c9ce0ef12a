import { spend } from "../../core/budget.ts";
import { Span } from "./span.ts";

/** Something that a template can read, and that can differ the next time: a key of a map, the seed, a definition. */
export class Cell<T = unknown> {
  value: T;
  /** The recording that logged it last. */
  stamp = 0;
  /** Covers each file that has read it, and that a render may pass over. */
  readonly readers = new Span();

  constructor(value: T) {
    this.value = value;
  }

  /** For cells that work out their value only when asked. */
  current(): T {
    return this.value;
  }
}

/** The cells that a computation depends on, and what it found in each. */
export interface Reads {
  readonly cells: readonly Cell[];
  readonly seen: readonly unknown[];
}

export function stillHold({ cells, seen }: Reads): boolean {
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i]!;
    if (!Object.is(cell.value, seen[i]) && !Object.is(cell.current(), seen[i])) return false;
  }
  return true;
}

/** A change to shared state, which can be taken back and made again. */
export interface Write {
  redo(): Write;
  undo(): void;
}

export interface Recording {
  readonly start: number;
  readonly outerStamp: number;
}

/** Logged in place of a value: what a computation reads of its own writes is no dependency. */
const WRITTEN = Symbol("written");
const STEPS_PER_ENTRY = 3;

/** Records what nested computations read, and the writes of one render. */
export class Ledger {
  /** Since the last `rewind`, oldest first. */
  readonly writes: Write[] = [];
  private unseenWrites = 0;
  private readonly cells: Cell[] = [];
  private readonly seen: unknown[] = [];
  /** Of the innermost recording, or 0 outside any. */
  private stamp = 0;
  private lastStamp = 0;
  private affected = new Span();

  /** Notes a change to a cell that no `rewind` takes back. */
  revised({ readers }: Cell): void {
    this.affected.cover(readers.first, readers.last);
  }

  /** The files that may have read a cell which was revised since the last call. */
  takeAffected(): Span {
    const affected = this.affected;
    this.affected = new Span();
    return affected;
  }

  read<T>(cell: Cell<T>): T {
    if (cell.stamp !== this.stamp) this.log(cell, cell.current());
    return cell.value;
  }

  /** Makes the running computation depend on all that a kept one read. */
  inherit({ cells }: Reads): void {
    for (let i = 0; i < cells.length; i++) this.read(cells[i]!);
  }

  write(cell: Cell, write: Write): void {
    spend(STEPS_PER_ENTRY * 2);
    this.writes.push(write);
    if (cell.stamp !== this.stamp) this.log(cell, WRITTEN);
  }

  /** A change to something that has no cell. */
  writeUnseen(redo: () => void, undo: () => void): void {
    const write: Write = {
      redo: () => (this.unseenWrites++, redo(), write),
      undo: () => (this.unseenWrites--, undo()),
    };
    this.writes.push(write.redo());
  }

  /** While an unseen write stands, no result may be kept or reused. */
  get isSpoiled(): boolean {
    return this.unseenWrites > 0;
  }

  replay(writes: readonly Write[]): void {
    for (let i = 0; i < writes.length; i++) this.writes.push(writes[i]!.redo());
  }

  /** Takes back all writes, and drops any recording that was left open. */
  rewind(): void {
    while (this.writes.length > 0) this.writes.pop()!.undo();
    this.cells.length = this.seen.length = this.stamp = 0;
  }

  /** `reads` as they stood before the writes from `first` on: which keys a dict has may have been read after one. */
  beforeWrites(first: number, { cells }: Reads): Reads {
    const writes = this.writes.splice(first);
    for (let i = writes.length - 1; i >= 0; i--) writes[i]!.undo();
    const seen = cells.map((cell) => cell.current());
    this.replay(writes);
    return { cells, seen };
  }

  begin(): Recording {
    const recording = { start: this.cells.length, outerStamp: this.stamp };
    this.stamp = ++this.lastStamp;
    return recording;
  }

  sizeOf(recording: Recording): number {
    return this.cells.length - recording.start;
  }

  /** Ends a recording. What it logged stays part of the one around it. */
  drop(recording: Recording): void {
    this.stamp = recording.outerStamp;
    if (this.stamp === 0) this.cells.length = this.seen.length = 0;
  }

  /** Ends a recording as `drop` does, and gives what it read before it wrote. */
  end(recording: Recording): Reads {
    const { start, outerStamp } = recording;
    const cells = this.cells;
    const seen = this.seen;
    let size = start;
    let hasWritten = false;
    // Each cell stays once, stamped as logged by the recording around it, which so has less to go through.
    for (let i = start; i < cells.length; i++) {
      const cell = cells[i]!;
      if (cell.stamp === outerStamp) continue;
      cell.stamp = outerStamp;
      hasWritten ||= seen[i] === WRITTEN;
      cells[size] = cell;
      seen[size++] = seen[i];
    }
    if (size < cells.length) cells.length = seen.length = size;
    const reads = { cells: cells.slice(start), seen: seen.slice(start) };
    this.drop(recording);
    if (!hasWritten) return reads;
    const isRead = (_: unknown, i: number) => reads.seen[i] !== WRITTEN;
    return { cells: reads.cells.filter(isRead), seen: reads.seen.filter(isRead) };
  }

  private log(cell: Cell, seen: unknown): void {
    if (this.stamp === 0) return;
    spend(STEPS_PER_ENTRY);
    cell.stamp = this.stamp;
    this.cells.push(cell);
    this.seen.push(seen);
  }
}
