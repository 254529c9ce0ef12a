import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";

const LONGEST_NAME = 64;

const plain = (name: ByteString): ByteString => name.toLowerCase().replace(/[-_ ]/g, "");

/** Insertions, deletions, replacements and swaps of neighbours, or Infinity if it takes more than `most`. */
function edits(a: ByteString, b: ByteString, most: number): number {
  spend(4);
  if (Math.abs(a.length - b.length) > most) return Infinity;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same === a.length || same === b.length) return Math.abs(a.length - b.length);
  if (most === 0) return Infinity;
  const rest = (skipA: number, skipB: number) => edits(a.slice(same + skipA), b.slice(same + skipB), most - 1);
  const isSwap = a[same] === b[same + 1] && a[same + 1] === b[same];
  return 1 + Math.min(rest(1, 1), rest(1, 0), rest(0, 1), isSwap ? rest(2, 2) : Infinity);
}

/** How many slips lie between two names: 0 for case and separators alone, Infinity if it is no near miss. */
export function slipsBetween(written: ByteString, meant: ByteString): number {
  if (written.length > LONGEST_NAME) return Infinity;
  const length = Math.max(written.length, meant.length);
  return edits(plain(written), plain(meant), length < 3 ? 0 : length < 7 ? 1 : 2);
}
