import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { type CallContext, fn, type FunctionTable } from "../../gotemplate/function.ts";
import { integerOf, typeName } from "../../gotemplate/reflect.ts";
import { CallError, type Value } from "../../gotemplate/values.ts";
import { clampToInt64, Duration, HOUR, magnitude, MINUTE, parseDuration, SECOND } from "./duration.ts";
import { TIME, Time } from "./time.ts";
import { LOCAL, zoneNamed } from "./zone.ts";

/** Setting up a zone in `Intl` takes this long. */
const STEPS_PER_NAMED_ZONE = 4000;

const HTML_DATE = "2006-01-02";
const DAY = 24n * HOUR;

const ROUND_UNITS = [
  { size: 365n * DAY, suffix: "y" },
  { size: 30n * DAY, suffix: "mo" },
  { size: DAY, suffix: "d" },
  { size: HOUR, suffix: "h" },
  { size: MINUTE, suffix: "m" },
  { size: SECOND, suffix: "s" },
];

const integerOfType = (value: Value, ...types: string[]): bigint | undefined =>
  types.includes(typeName(value)) ? integerOf(value) : undefined;

/** Whatever is neither a time nor an integer means now: a string too, and a number from a values file. */
function timeOf(value: Value, context: CallContext, ...moreTypes: string[]): Time {
  if (value instanceof Time) return value;
  const seconds = integerOfType(value, "int", "int64", ...moreTypes);
  return seconds === undefined ? Time.now(context.now()) : new Time(seconds * SECOND, LOCAL);
}

function formatInZone(layout: ByteString, date: Value, zone: ByteString, context: CallContext): ByteString {
  if (zone !== "Local" && zone !== "UTC") spend(STEPS_PER_NAMED_ZONE);
  return timeOf(date, context, "int32").in(zoneNamed(zone)).format(layout);
}

function secondsOf(value: Value): bigint {
  if (typeof value !== "string") return integerOfType(value, "int64") ?? 0n;
  // Go gives up on a number as soon as it overflows, before it meets any junk.
  const [, sign, digits, rest] = /^([+-]?)0*(\d{0,21})(.?)/s.exec(value)!;
  const size = BigInt(digits!);
  return rest && size < 1n << 64n ? 0n : clampToInt64(sign === "-" ? -size : size);
}

function nanosecondsOf(value: Value, context: CallContext): bigint {
  if (value instanceof Time) return Time.now(context.now()).since(value).value;
  return (typeof value === "string" ? parseDuration(value) : integerOfType(value, "int64")) ?? 0n;
}

const dateInZone = fn(["string", "any", "string"], formatInZone);

const dateModify = fn(["string", TIME], (shift, time) => time.add(parseDuration(shift) ?? 0n));

const mustDateModify = fn(["string", TIME], (shift, time) => {
  const duration = parseDuration(shift);
  if (duration === undefined) throw new CallError(`invalid duration "${shift}": the units are ns, us, ms, s, m and h`);
  return time.add(duration);
});

export const dateFunctions: FunctionTable = {
  now: fn([], (context) => Time.now(context.now())),
  date: fn(["string", "any"], (layout, date, context) => formatInZone(layout, date, "Local", context)),
  dateInZone,
  date_in_zone: dateInZone,
  htmlDate: fn(["any"], (date, context) => formatInZone(HTML_DATE, date, "Local", context)),
  htmlDateInZone: fn(["any", "string"], (date, zone, context) => formatInZone(HTML_DATE, date, zone, context)),
  dateModify,
  date_modify: dateModify,
  mustDateModify,
  must_date_modify: mustDateModify,
  unixEpoch: fn([TIME], (time) => String(time.seconds)),
  toDate: fn(["string", "string"], (layout, text) => {
    try {
      return Time.parse(layout, text, LOCAL);
    } catch (error) {
      if (error instanceof CallError) return Time.zero();
      throw error;
    }
  }),
  mustToDate: fn(["string", "string"], (layout, text) => Time.parse(layout, text, LOCAL)),
  ago: fn(["any"], (date, context) => Time.now(context.now()).since(timeOf(date, context)).round(SECOND).stringer()),
  duration: fn(["any"], (seconds) => new Duration(BigInt.asIntN(64, secondsOf(seconds) * SECOND)).stringer()),
  durationRound: fn(["any"], (duration, context) => {
    const length = magnitude(nanosecondsOf(duration, context));
    const unit = ROUND_UNITS.find(({ size }) => length > size);
    return unit ? `${length / unit.size}${unit.suffix}` : "0s";
  }),
};
