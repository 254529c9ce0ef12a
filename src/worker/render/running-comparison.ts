import { turnsOf } from "../../core/turns.ts";
import { pairComparer, pairSides } from "../../kubernetes/comparison/compare-sides.ts";
import type { Pair } from "../../kubernetes/comparison/matching.ts";
import type { CompareOptions, ResourceDiff, Side } from "../../kubernetes/comparison/model.ts";

/** What is compared at once after an edit: a tall screen of rows, unless the resources are very long. */
const FIRST_ROWS = 50;
const FIRST_CHARACTERS = 40_000;
const TURN_MILLISECONDS = 4;

interface Entry {
  pair: Pair;
  diff: ResourceDiff | undefined;
  /** Until then, `diff` is the one from before the edit. */
  isDone: boolean;
}

/** Outlasts a rename. */
const keyOf = (pair: Pair): string => (pair.before ?? pair.after!).id;

const sizeOf = ({ before, after }: Pair): number => (after ?? before).text.length;

/** Roughly: its heading, and each change with some context. */
function rowsIn(diff: ResourceDiff): number {
  if (diff.isOnlyNoise) return 0;
  const changes = [diff, ...diff.files].flatMap(({ lines }) =>
    lines.stretches.filter(({ type }) => type === "changed"),
  );
  return changes.reduce((sum, { beforeCount, afterCount }) => sum + 4 + Math.max(beforeCount, afterCount), 6);
}

/** Compares two sides in two steps, so that an edit which reaches a hundred resources shows as soon as any other. */
export class RunningComparison {
  readonly #entries: Entry[];
  readonly #compare: (pair: Pair) => ResourceDiff | undefined;

  /** Starts at the resource `top`. Without an `earlier` comparison to stand in for the rest, it does all at once. */
  constructor(before: Side, after: Side, options: CompareOptions, earlier?: RunningComparison, top?: string) {
    this.#compare = pairComparer(before, after, options);
    const pairs = pairSides(before, after, options).filter((pair) => pair.before?.text !== pair.after?.text);
    const known = new Map(earlier && earlier.#entries.map((entry) => [keyOf(entry.pair), entry]));
    this.#entries = pairs.map((pair) => ({ pair, diff: known.get(keyOf(pair))?.diff, isDone: false }));

    const start = Math.max(
      0,
      pairs.findIndex((pair) => keyOf(pair) === top),
    );
    const inTurn = [...this.#entries.slice(start), ...this.#entries.slice(0, start)];
    // A version label or a checksum follows the edit in many resources, none of which is drawn.
    const wasQuiet = ({ diff }: Entry) => diff?.isOnlyNoise === true;
    let [rows, characters, isShown] = [0, 0, false];
    for (const entry of inTurn.sort((a, b) => Number(wasQuiet(a)) - Number(wasQuiet(b)))) {
      const was = known.get(keyOf(entry.pair));
      const isUntouched = was?.isDone && was.pair.before === entry.pair.before && was.pair.after === entry.pair.after;
      const canWait = rows >= FIRST_ROWS || characters >= FIRST_CHARACTERS || (isShown && wasQuiet(entry));
      if (earlier && !isUntouched && canWait) continue;
      this.#work(entry);
      if (entry.diff === was?.diff && isUntouched) continue;
      characters += sizeOf(entry.pair);
      isShown ||= entry.diff?.isOnlyNoise === false;
      // The one at the top may be all but scrolled away.
      if (entry.diff && keyOf(entry.pair) !== top) rows += rowsIn(entry.diff);
    }
  }

  get diffs(): ResourceDiff[] {
    return this.#entries.flatMap(({ diff }) => diff ?? []);
  }

  get isDone(): boolean {
    return this.#entries.every(({ isDone }) => isDone);
  }

  /** Works in short turns, for as long as it is wanted. */
  async finish(isWanted: () => boolean): Promise<void> {
    const endLongTurn = turnsOf(TURN_MILLISECONDS);
    for (const entry of this.#entries) {
      await endLongTurn();
      if (!isWanted()) return;
      this.#work(entry);
    }
  }

  #work(entry: Entry): void {
    entry.diff = this.#compare(entry.pair);
    entry.isDone = true;
  }
}
