import { PythonError } from "../../jinja/errors.ts";
import { builtin } from "../../jinja/builtin.ts";
import { BuiltinFunction } from "../../jinja/objects.ts";
import { asString, PythonObject, type Value } from "../../jinja/values.ts";
import { formatTime, padded } from "./time-format.ts";

const SECOND = 1_000_000n;
const DAY = 86_400n * SECOND;
const FIELDS = ["year", "month", "day", "hour", "minute", "second", "microsecond"];

const remainder = (value: bigint, unit: bigint): bigint => ((value % unit) + unit) % unit;
const method = (name: string, signature: string, run: (...args: Value[]) => Value) =>
  new BuiltinFunction(name, builtin(signature, run));

class TimeDelta extends PythonObject {
  readonly typeName = "timedelta";
  readonly microseconds: bigint;
  readonly #parts: Record<"days" | "seconds" | "microseconds", bigint>;

  constructor(microseconds: bigint) {
    super();
    this.microseconds = microseconds;
    const rest = remainder(microseconds, DAY);
    this.#parts = { days: (microseconds - rest) / DAY, seconds: rest / SECOND, microseconds: rest % SECOND };
  }

  override repr(): string {
    const parts = Object.entries(this.#parts).flatMap(([name, count]) => (count ? `${name}=${count}` : []));
    return `datetime.timedelta(${parts.join(", ") || 0})`;
  }

  override str(): string {
    const { days, seconds, microseconds } = this.#parts;
    const clock = formatTime(
      microseconds ? "%-H:%M:%S.%f" : "%-H:%M:%S",
      new Date(Number(seconds) * 1000),
      Number(microseconds),
    );
    return days ? `${days} day${days * days === 1n ? "" : "s"}, ${clock}` : clock;
  }

  override attribute(name: string): Value | undefined {
    if (name === "total_seconds") return method(name, "", () => Number(this.microseconds) / 1e6);
    return name === "days" || name === "seconds" || name === "microseconds" ? this.#parts[name] : undefined;
  }

  override compare(other: Value): number | undefined {
    return other instanceof TimeDelta ? Number(this.microseconds - other.microseconds) : undefined;
  }
}

/** Python's `datetime` or `date`. One without a zone is taken to be in UTC. */
export class DateTime extends PythonObject {
  readonly typeName: "date" | "datetime";
  /** Its UTC fields are those of the clock on the wall. */
  readonly #wall: Date;
  readonly #microsecond: number;
  /** In minutes. */
  readonly #offset: number | undefined;

  constructor(milliseconds: number, microsecond = (milliseconds % 1000) * 1000, offset?: number, isDate = false) {
    super();
    this.typeName = isDate ? "date" : "datetime";
    this.#wall = new Date(Math.floor(milliseconds / 1000) * 1000);
    this.#microsecond = microsecond;
    this.#offset = offset;
  }

  /** From the year down to the microsecond. */
  static of(fields: readonly number[], offset?: number, isDate = false): DateTime {
    const [year = 1, month = 1, day = 1, hour = 0, minute = 0, second = 0, microsecond = 0] = fields;
    const midnight = new Date(0).setUTCFullYear(year, month - 1, day);
    const time = new DateTime(midnight + ((hour * 60 + minute) * 60 + second) * 1000, microsecond, offset, isDate);
    if (year < 1 || time.#fields.some((field, index) => field !== fields[index]))
      throw new PythonError("there is no such date or time");
    return time;
  }

  get #fields(): number[] {
    return this.format("%Y %m %d %H %M %S %f").split(" ").map(Number);
  }

  get #instant(): bigint {
    return BigInt(this.#wall.getTime() - (this.#offset ?? 0) * 60_000) * 1000n + BigInt(this.#microsecond);
  }

  format(layout: string): string {
    return formatTime(layout, this.#wall, this.#microsecond, this.#offset);
  }

  isoFormat(separator = "T"): string {
    const date = padded(this.#wall.getUTCFullYear(), 4) + this.format("-%m-%d");
    if (this.typeName === "date") return date;
    return date + separator + this.format(this.#microsecond ? "%T.%f%:z" : "%T%:z");
  }

  override json(): string {
    return this.isoFormat();
  }

  override str(): string {
    return this.isoFormat(" ");
  }

  override repr(): string {
    const fields = this.#fields;
    const shown = fields.slice(0, this.typeName === "date" ? 3 : fields[6] ? 7 : fields[5] ? 6 : 5).join(", ");
    if (this.#offset === undefined) return `datetime.${this.typeName}(${shown})`;
    const zone = this.#offset ? `(${new TimeDelta(BigInt(this.#offset) * 60n * SECOND).repr()})` : ".utc";
    return `datetime.datetime(${shown}, tzinfo=datetime.timezone${zone})`;
  }

  override attribute(name: string): Value | undefined {
    const index = FIELDS.indexOf(name);
    const hasTime = this.typeName === "datetime";
    if (index !== -1) return hasTime || index < 3 ? BigInt(this.#fields[index]!) : undefined;
    if (name === "strftime") return method(name, "format", (layout) => this.format(asString(layout)));
    if (name === "isoformat") return method(name, "sep?", (separator = "T") => this.isoFormat(asString(separator)));
    if (name === "weekday") return method(name, "", () => BigInt(this.format("%u")) - 1n);
    if (name === "isoweekday") return method(name, "", () => BigInt(this.format("%u")));
    if (name === "timestamp" && hasTime) return method(name, "", () => Number(this.#instant) / 1e6);
    if (name === "date" && hasTime)
      return method(name, "", () => DateTime.of([...this.#fields.slice(0, 3), 0, 0, 0, 0], undefined, true));
    return undefined;
  }

  #since(other: Value): bigint | undefined {
    if (!(other instanceof DateTime) || other.typeName !== this.typeName) return undefined;
    return (this.#offset === undefined) === (other.#offset === undefined) ? this.#instant - other.#instant : undefined;
  }

  override compare(other: Value): number | undefined {
    const since = this.#since(other);
    return since === undefined ? undefined : Number(since);
  }

  override operate(operator: string, other: Value, isReversed: boolean): Value | undefined {
    const since = operator === "-" && !isReversed ? this.#since(other) : undefined;
    return since === undefined ? undefined : new TimeDelta(since);
  }
}
