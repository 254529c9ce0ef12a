import type { ByteString } from "../../../core/bytes.ts";
import { type ExactType, fn, type TemplateFunction } from "../../gotemplate/function.ts";
import { Bytes, CallError, int64, Integer, Struct } from "../../gotemplate/values.ts";
import { type CalendarReading, floorDivide, MONTHS, readCalendar, secondsAt, WEEKDAYS } from "./calendar.ts";
import { DURATION, Duration, magnitude, SECOND } from "./duration.ts";
import { formatMoment, type Moment, RFC3339_NANO } from "./layout.ts";
import { parseMoment } from "./parse.ts";
import { fixedZone, instantIn, LOCAL, seasonsOf, UTC, type Zone } from "./zone.ts";

/** Go's zero time, the start of year 1, in nanoseconds since 1970. */
const YEAR_ONE = -62_135_596_800n * SECOND;

/** `time.Month` and `time.Weekday`. */
class NamedNumber extends Integer {
  readonly #name: string;

  constructor(typeName: string, number: number, name: string) {
    super(BigInt(number), "int", typeName);
    this.#name = name;
  }

  override stringer(): ByteString {
    return this.#name;
  }

  override method(name: string): TemplateFunction | undefined {
    return name === "String" ? fn([], () => this.#name) : undefined;
  }
}

class Location extends Struct {
  readonly zone: Zone;

  constructor(zone: Zone) {
    super("*time.Location", { name: zone.name });
    this.zone = zone;
  }

  override stringer(): ByteString {
    return this.zone.name;
  }

  override method(name: string): TemplateFunction | undefined {
    return name === "String" ? fn([], () => this.zone.name) : undefined;
  }
}

const LOCATION: ExactType<Location> = { typeName: "*time.Location", accepts: (value) => value instanceof Location };

export class Time extends Struct implements Moment {
  /** Since 1970. */
  readonly nanoseconds: bigint;
  readonly seconds: bigint;
  readonly nanosecond: number;
  readonly zone: Zone;
  /** Times that derive from `now` also print a reading of the process's own clock, which starts at 0 here. */
  readonly #sinceStart: bigint | undefined;

  constructor(nanoseconds: bigint, zone: Zone, sinceStart?: bigint) {
    const seconds = floorDivide(nanoseconds, SECOND);
    const nanosecond = nanoseconds - seconds * SECOND;
    super("time.Time", {
      wall: new Integer(nanosecond, "uint64"),
      ext: int64(seconds - YEAR_ONE / SECOND),
      loc: zone === UTC ? null : new Location(zone),
    });
    this.nanoseconds = nanoseconds;
    this.seconds = seconds;
    this.nanosecond = Number(nanosecond);
    this.zone = zone;
    this.#sinceStart = sinceStart;
  }

  static zero(): Time {
    return new Time(YEAR_ONE, UTC);
  }

  static now(clock: Date): Time {
    return new Time(BigInt(clock.getTime()) * 1_000_000n, LOCAL, 0n);
  }

  /** Throws a `CallError` if the text does not fit the layout. */
  static parse(layout: ByteString, text: ByteString, home: Zone): Time {
    const { seconds, nanosecond, zone } = parseMoment(layout, text, home);
    return new Time(seconds * SECOND + BigInt(nanosecond), zone);
  }

  /**
   * Takes any of TOML's four kinds of date and time, as written. Those without an offset are in a zone named
   * `datetime-local`, `date-local` or `time-local`. Throws a `CallError` for an impossible one.
   */
  static fromToml(written: ByteString): Time {
    const text = written.toUpperCase().replace(" ", "T");
    const hasDate = text[4] === "-";
    const clock = /(?:^|T)\d\d:\d\d:/.test(text) ? "15:04:05" : "15:04";
    if (/T.*[Z+-]/.test(text)) return Time.parse(`2006-01-02T${clock}Z07:00`, text, LOCAL);
    const kind = !hasDate ? "time" : text.includes("T") ? "datetime" : "date";
    const layout = { date: "2006-01-02", time: clock, datetime: `2006-01-02T${clock}` }[kind];
    return Time.parse(layout, text, fixedZone(`${kind}-local`, 0 - new Date().getTimezoneOffset() * 60));
  }

  format(layout: ByteString): ByteString {
    return formatMoment(this, layout);
  }

  in(zone: Zone): Time {
    return new Time(this.nanoseconds, zone);
  }

  add(duration: bigint): Time {
    const sinceStart = this.#sinceStart === undefined ? undefined : this.#sinceStart + duration;
    return new Time(this.nanoseconds + duration, this.zone, sinceStart);
  }

  since(earlier: Time): Duration {
    return new Duration(this.nanoseconds - earlier.nanoseconds);
  }

  override stringer(): ByteString {
    const text = this.format("2006-01-02 15:04:05.999999999 -0700 MST");
    if (this.#sinceStart === undefined) return text;
    const digits = String(magnitude(this.#sinceStart)).padStart(10, "0");
    return `${text} m=${this.#sinceStart < 0n ? "-" : "+"}${digits.slice(0, -9)}.${digits.slice(-9)}`;
  }

  override marshal(): ByteString {
    const text = this.format(RFC3339_NANO);
    if (!/^\d{4}-.*(?:Z|[+-](?:[01]\d|2[0-3]):\d\d)$/.test(text)) throw new CallError(`${text} is beyond RFC 3339`);
    return text;
  }

  override method(name: string): TemplateFunction | undefined {
    const { nanoseconds, zone } = this;
    const reading = (part: keyof CalendarReading) => fn([], () => BigInt(this.#read()[part]));
    const counted = (unit: bigint) => fn([], () => int64(floorDivide(nanoseconds, unit)));
    switch (name) {
      case "Year":
        return reading("year");
      case "YearDay":
        return reading("yearDay");
      case "Day":
        return reading("day");
      case "Hour":
        return reading("hour");
      case "Minute":
        return reading("minute");
      case "Second":
        return reading("second");
      case "Nanosecond":
        return fn([], () => BigInt(this.nanosecond));
      case "Month":
        return fn([], () => new NamedNumber("time.Month", this.#read().month, MONTHS[this.#read().month - 1]!));
      case "Weekday":
        return fn([], () => new NamedNumber("time.Weekday", this.#read().weekday, WEEKDAYS[this.#read().weekday]!));
      case "Unix":
        return counted(SECOND);
      case "UnixMilli":
        return counted(1_000_000n);
      case "UnixMicro":
        return counted(1000n);
      case "UnixNano":
        return counted(1n);
      case "Format":
        return fn(["string"], (layout) => this.format(layout));
      case "String":
        return fn([], () => this.stringer());
      case "GoString":
        return fn([], () => this.goString());
      case "MarshalText":
        return fn([], () => new Bytes(this.marshal()));
      case "MarshalJSON":
        return fn([], () => new Bytes(`"${this.marshal()}"`));
      case "UTC":
        return fn([], () => this.in(UTC));
      case "Local":
        return fn([], () => this.in(LOCAL));
      case "In":
        return fn([LOCATION], (location) => this.in(location.zone));
      case "Location":
        return fn([], () => new Location(zone));
      case "IsZero":
        return fn([], () => nanoseconds === YEAR_ONE);
      case "IsDST":
        return fn([], () =>
          seasonsOf(this.#read().year).some((season) => zone.offsetAt(season) < zone.offsetAt(this.seconds)),
        );
      case "Before":
        return fn([TIME], (other) => nanoseconds < other.nanoseconds);
      case "After":
        return fn([TIME], (other) => nanoseconds > other.nanoseconds);
      case "Equal":
        return fn([TIME], (other) => nanoseconds === other.nanoseconds);
      case "Compare":
        return fn([TIME], (other) => BigInt(Math.sign(Number(nanoseconds - other.nanoseconds))));
      case "Sub":
        return fn([TIME], (other) => this.since(other));
      case "Add":
        return fn([DURATION], (duration) => this.add(duration.value));
      case "AddDate":
        return fn(["int", "int", "int"], (years, months, days) => this.#addDate(years, months, days));
      case "Truncate":
        return fn([DURATION], (unit) => this.#truncate(unit.value, 0n));
      case "Round":
        return fn([DURATION], (unit) => this.#truncate(unit.value, unit.value / 2n));
      default:
        return undefined;
    }
  }

  #read(): CalendarReading {
    return readCalendar(this.seconds + BigInt(this.zone.offsetAt(this.seconds)));
  }

  #addDate(years: number, months: number, days: number): Time {
    const clock = this.#read();
    const wall = secondsAt({ ...clock, year: clock.year + years, month: clock.month + months, day: clock.day + days });
    return new Time(BigInt.asIntN(64, instantIn(this.zone, wall)) * SECOND + BigInt(this.nanosecond), this.zone);
  }

  #truncate(unit: bigint, lead: bigint): Time {
    if (unit <= 0n) return this.in(this.zone);
    return new Time(floorDivide(this.nanoseconds - YEAR_ONE + lead, unit) * unit + YEAR_ONE, this.zone);
  }

  override goString(): ByteString {
    const { year, month, day, hour, minute, second } = this.#read();
    const { name } = this.zone;
    const zone = this.zone === UTC || this.zone === LOCAL ? `time.${name}` : `time.Location("${name}")`;
    const parts = [year, `time.${MONTHS[month - 1]}`, day, hour, minute, second, this.nanosecond, zone];
    return `time.Date(${parts.join(", ")})`;
  }
}

export const TIME: ExactType<Time> = { typeName: "time.Time", accepts: (value) => value instanceof Time };
