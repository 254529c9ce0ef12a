import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { type ExactType, fn, type TemplateFunction } from "../../gotemplate/function.ts";
import { int64, Integer } from "../../gotemplate/values.ts";

export const SECOND = 1_000_000_000n;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;

const MICRO_SIGN = "\xc2\xb5";
const GREEK_MU = "\xce\xbc";

const UNITS = new Map([
  ["ns", 1n],
  ["us", 1000n],
  [`${MICRO_SIGN}s`, 1000n],
  [`${GREEK_MU}s`, 1000n],
  ["ms", 1_000_000n],
  ["s", SECOND],
  ["m", MINUTE],
  ["h", HOUR],
]);

const INT64_SPAN = 1n << 63n;

export const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

export const clampToInt64 = (value: bigint): bigint =>
  value < -INT64_SPAN ? -INT64_SPAN : value >= INT64_SPAN ? INT64_SPAN - 1n : value;

function decimal(count: bigint, unit: bigint): string {
  const fraction = String((count % unit) + unit).slice(1);
  return `${count / unit}.${fraction}`.replace(/\.?0*$/, "");
}

/** `time.Duration`, in nanoseconds. */
export class Duration extends Integer {
  /** Saturates at about 292 years. */
  constructor(nanoseconds: bigint) {
    super(clampToInt64(nanoseconds), "int64", "time.Duration");
  }

  override stringer(): ByteString {
    const size = magnitude(this.value);
    const sign = this.value < 0n ? "-" : "";
    if (size === 0n) return "0s";
    if (size < 1000n) return `${sign}${size}ns`;
    if (size < 1_000_000n) return `${sign}${decimal(size, 1000n)}${MICRO_SIGN}s`;
    if (size < SECOND) return `${sign}${decimal(size, 1_000_000n)}ms`;
    const hours = size >= HOUR ? `${size / HOUR}h` : "";
    const minutes = size >= MINUTE ? `${(size % HOUR) / MINUTE}m` : "";
    return `${sign}${hours}${minutes}${decimal(size % MINUTE, SECOND)}s`;
  }

  /** Halves go away from zero. */
  round(unit: bigint): Duration {
    if (unit <= 0n) return this;
    const size = ((2n * magnitude(this.value) + unit) / (2n * unit)) * unit;
    return new Duration(this.value < 0n ? -size : size);
  }

  override method(name: string): TemplateFunction | undefined {
    const { value } = this;
    const counted = (unit: bigint) => fn([], () => int64(value / unit));
    const measured = (unit: bigint) => fn([], () => Number(value / unit) + Number(value % unit) / Number(unit));
    switch (name) {
      case "String":
        return fn([], () => this.stringer());
      case "Nanoseconds":
        return counted(1n);
      case "Microseconds":
        return counted(1000n);
      case "Milliseconds":
        return counted(1_000_000n);
      case "Seconds":
        return measured(SECOND);
      case "Minutes":
        return measured(MINUTE);
      case "Hours":
        return measured(HOUR);
      case "Abs":
        return fn([], () => new Duration(magnitude(value)));
      case "Round":
        return fn([DURATION], (unit) => this.round(unit.value));
      case "Truncate":
        return fn([DURATION], (unit) => (unit.value > 0n ? new Duration(value - (value % unit.value)) : this));
      default:
        return undefined;
    }
  }
}

export const DURATION: ExactType<Duration> = {
  typeName: "time.Duration",
  accepts: (value) => value instanceof Duration,
  fromLiteral: (value) => new Duration(value),
};

/** Go reads as many digits as fit 63 bits, and scales them in floating point. */
function fractionOf(unit: bigint, digits: string): bigint {
  const zeros = digits.search(/[^0]/);
  if (zeros === -1) return 0n;
  let kept = digits.slice(zeros, zeros + 19);
  if (BigInt(kept) > INT64_SPAN) kept = kept.slice(0, -1);
  let scale = 1;
  for (let i = 0; i < zeros + kept.length; i++) scale *= 10;
  return BigInt(Math.trunc(Number(kept) * (Number(unit) / scale)));
}

const QUANTITY = /(?=\.?\d)(\d*)(?:\.(\d*))?([^\d.]+)/y;

/** Reads text such as `-1h30.5m` as nanoseconds. */
export function parseDuration(text: ByteString): bigint | undefined {
  if (/^[+-]?0$/.test(text)) return 0n;
  spend(text.length * 4);
  let size = 0n;
  QUANTITY.lastIndex = /^[+-]/.test(text) ? 1 : 0;
  do {
    const match = QUANTITY.exec(text);
    const unit = match && UNITS.get(match[3]!);
    if (!match || !unit || /^0*[1-9]\d{19}/.test(match[1]!)) return undefined;
    size += BigInt(match[1]!.slice(-19)) * unit + fractionOf(unit, match[2] ?? "");
  } while (QUANTITY.lastIndex < text.length);
  const total = text.startsWith("-") ? -size : size;
  return total === clampToInt64(total) ? total : undefined;
}
