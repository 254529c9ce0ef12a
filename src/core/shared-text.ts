/** The largest count up to `most` for which `isShared` holds. Comparing slices is far quicker than a loop. */
function longest(most: number, isShared: (from: number, to: number) => boolean): number {
  let low = 0;
  for (let high = most; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (isShared(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** How many characters two texts begin with alike. */
export const sharedStart = (a: string, b: string): number =>
  longest(Math.min(a.length, b.length), (from, to) => a.slice(from, to) === b.slice(from, to));

const tail = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);

export const sharedEnd = (a: string, b: string, most = Math.min(a.length, b.length)): number =>
  longest(most, (from, to) => tail(a, from, to) === tail(b, from, to));
