import { turnsOf } from "../../core/turns.ts";
import { pairComparer, pairSides } from "../../kubernetes/comparison/compare-sides.ts";
import type { Pair } from "../../kubernetes/comparison/matching.ts";
import type { CompareOptions, ResourceDiff, Side } from "../../kubernetes/comparison/model.ts";

/** A tall screen, unless the resources are very long. */
const SCREEN = { rows: 50, characters: 40_000 };
const TURN_MILLISECONDS = 4;

interface Entry {
  pair: Pair;
  diff: ResourceDiff | undefined;
  /** Until then, `diff` is the one from before the edit. */
  isDone: boolean;
  /** Its manifests are those that were compared last time. */
  isUntouched: boolean;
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

/** A version label or a checksum follows the edit in many resources, none of which is drawn. */
const isQuiet = ({ diff }: Entry): boolean => diff?.isOnlyNoise === true;

/**
 * Compares two sides in three steps, so that an edit which reaches a hundred resources shows as soon as any other: the
 * first resource in view that it changes, the rest of the screen, and all the others.
 */
export class RunningComparison {
  readonly #entries: Entry[];
  readonly #inTurn: Entry[];
  readonly #compare: (pair: Pair) => ResourceDiff | undefined;
  readonly #top: string | undefined;
  readonly #compared = { rows: 0, characters: 0, isShown: false };

  /** Starts at the resource `top`. Without an `earlier` comparison to stand in for the rest, it does all at once. */
  constructor(before: Side, after: Side, options: CompareOptions, earlier?: RunningComparison, top?: string) {
    this.#compare = pairComparer(before, after, options);
    this.#top = top;
    const pairs = pairSides(before, after, options).filter((pair) => pair.before?.text !== pair.after?.text);
    const known = new Map(earlier && earlier.#entries.map((entry) => [keyOf(entry.pair), entry]));
    this.#entries = pairs.map((pair) => {
      const was = known.get(keyOf(pair));
      const isUntouched = was?.isDone === true && was.pair.before === pair.before && was.pair.after === pair.after;
      return { pair, diff: was?.diff, isDone: false, isUntouched };
    });

    const start = Math.max(
      0,
      pairs.findIndex((pair) => keyOf(pair) === top),
    );
    const fromTop = [...this.#entries.slice(start), ...this.#entries.slice(0, start)];
    this.#inTurn = fromTop.sort((a, b) => Number(isQuiet(a)) - Number(isQuiet(b)));
    if (earlier) this.#compareUpTo(1);
    else for (const entry of this.#entries) this.#work(entry);
  }

  get diffs(): ResourceDiff[] {
    return this.#entries.flatMap(({ diff }) => diff ?? []);
  }

  get isDone(): boolean {
    return this.#entries.every(({ isDone }) => isDone);
  }

  fillScreen(): void {
    this.#compareUpTo(SCREEN.rows);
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

  #compareUpTo(rows: number): void {
    const compared = this.#compared;
    for (const entry of this.#inTurn) {
      const isEnough = compared.rows >= rows || compared.characters >= SCREEN.characters;
      const canWait = isEnough || (compared.isShown && isQuiet(entry));
      if (entry.isDone || (canWait && !entry.isUntouched)) continue;
      const was = entry.diff;
      this.#work(entry);
      if (entry.diff === was && entry.isUntouched) continue;
      compared.characters += sizeOf(entry.pair);
      compared.isShown ||= entry.diff?.isOnlyNoise === false;
      // The one at the top may be all but scrolled away.
      if (entry.diff && keyOf(entry.pair) !== this.#top) compared.rows += rowsIn(entry.diff);
    }
  }

  #work(entry: Entry): void {
    entry.diff = this.#compare(entry.pair);
    entry.isDone = true;
  }
}
