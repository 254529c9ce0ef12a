/** Keeps about twice `capacity`, by weight, of what was used last. */
export class BoundedCache<Key, Value> {
  private readonly capacity: number;
  private readonly weigh: (value: Value, key: Key) => number;
  private young = new Map<Key, Value>();
  private old = new Map<Key, Value>();
  private weight = 0;

  constructor(capacity: number, weigh: (value: Value, key: Key) => number = () => 1) {
    this.capacity = capacity;
    this.weigh = weigh;
  }

  get(key: Key): Value | undefined {
    const young = this.young.get(key);
    if (young !== undefined) return young;
    const old = this.old.get(key);
    return old === undefined ? undefined : this.set(key, old);
  }

  /** If more than `weight` was used since it last aged, drops all that was not. */
  age(weight: number): void {
    if (this.weight <= weight) return;
    this.old = this.young;
    this.young = new Map();
    this.weight = 0;
  }

  set(key: Key, value: Value): Value {
    this.age(this.capacity);
    this.weight += this.weigh(value, key);
    this.young.set(key, value);
    return value;
  }
}
