const NONE = 2 ** 30 - 1;

/** A stretch of a render's files, by their places in its order. It starts empty, and only grows. */
export class Span {
  first = NONE;
  last = -1;

  cover(first: number, last: number): void {
    if (first < this.first) this.first = first;
    if (last > this.last) this.last = last;
  }

  has(place: number): boolean {
    return place >= this.first && place <= this.last;
  }
}
