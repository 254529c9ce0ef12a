import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { CallError } from "../../gotemplate/values.ts";
import { MONTHS, readCalendar, secondsAt, WEEKDAYS } from "./calendar.ts";
import { LAYOUT_ELEMENT, type Moment } from "./layout.ts";
import { fixedZone, instantIn, seasonsOf, UTC, type Zone } from "./zone.ts";

/** What the text has stated so far. */
interface Stated {
  year: number;
  month?: number;
  day?: number;
  yearDay?: number;
  hour: number;
  minute: number;
  second: number;
  nanosecond: number;
  isAm?: boolean;
  isPm?: boolean;
  isUtc?: boolean;
  offset?: number;
  abbreviation?: ByteString;
}

const ONE_OR_TWO_DIGITS = /\d\d?/y;
const TWO_DIGITS = /\d\d/y;
const FRACTION = /(?:[.,]\d+)?/y;
const HOURS = "[+-]0*(?:2[0-3]|1?\\d)(?!\\d)";
const ABBREVIATION = new RegExp(
  `UTC|ChST|MeST|GMT(?:${HOURS})?|(?=...)${HOURS}|(?:[A-Z]{3,4}T|WITA|[A-Z]{3})(?![A-Z])`,
  "sy",
);

const isFraction = (element: string | undefined): boolean => element !== undefined && /^[.,]/.test(element);

class Reader {
  readonly stated: Stated = { year: 0, hour: 0, minute: 0, second: 0, nanosecond: 0 };
  readonly #text: ByteString;
  readonly #layout: ByteString;
  #at = 0;

  constructor(text: ByteString, layout: ByteString) {
    this.#text = text;
    this.#layout = layout;
  }

  fail(reason: string): never {
    throw new CallError(`cannot read "${this.#text}" as a time like "${this.#layout}": ${reason}`);
  }

  /** A run of spaces stands for any run of them, or for the end. */
  literal(expected: ByteString): void {
    for (const piece of expected.match(/ +|[^ ]+/g) ?? []) {
      if (piece.startsWith(" ")) this.#take(/ +|$/y, piece);
      else if (this.#text.startsWith(piece, this.#at)) this.#at += piece.length;
      else this.#expected(piece);
    }
  }

  end(): void {
    if (this.#at < this.#text.length) this.fail(`extra text "${this.#text.slice(this.#at)}"`);
  }

  element(element: string, nextElement: string | undefined): void {
    const { stated } = this;
    const digits = element.startsWith("0") ? TWO_DIGITS : ONE_OR_TWO_DIGITS;
    switch (element) {
      case "2006":
        stated.year = Number(this.#take(/\d{4}/y, element));
        break;
      case "06":
        stated.year = Number(this.#take(/[\d+-]\d/y, element));
        stated.year += stated.year >= 69 ? 1900 : 2000;
        break;
      case "January":
      case "Jan":
        stated.month = this.#name(MONTHS, element) + 1;
        break;
      case "1":
      case "01":
        stated.month = this.#inRange("month", Number(this.#take(digits, element)), 1, 12);
        break;
      case "Monday":
      case "Mon":
        this.#name(WEEKDAYS, element);
        break;
      case "2":
      case "02":
      case "_2":
        stated.day = Number(this.#take(element === "_2" ? / ?\d\d?/y : digits, element));
        break;
      case "002":
      case "__2":
        stated.yearDay = Number(this.#take(element === "002" ? /\d{3}/y : / {0,2}\d{1,3}/y, element));
        break;
      case "15":
      case "3":
      case "03":
        stated.hour = this.#inRange("hour", Number(this.#take(digits, element)), 0, element === "15" ? 23 : 12);
        break;
      case "4":
      case "04":
        stated.minute = this.#inRange("minute", Number(this.#take(digits, element)), 0, 59);
        break;
      case "5":
      case "05":
        stated.second = this.#inRange("second", Number(this.#take(digits, element)), 0, 59);
        if (!isFraction(nextElement)) this.#fraction(".9");
        break;
      case "PM":
      case "pm":
        stated[/^p/i.test(this.#take(element === "PM" ? /[AP]M/y : /[ap]m/y, element)) ? "isPm" : "isAm"] = true;
        break;
      case "MST": {
        const abbreviation = this.#take(ABBREVIATION, element);
        if (abbreviation === "UTC") stated.isUtc = true;
        else stated.abbreviation = abbreviation;
        break;
      }
      default:
        if (isFraction(element)) this.#fraction(element);
        else this.#offset(element);
    }
  }

  #expected(element: string): never {
    this.fail(`expected "${element}" at "${this.#text.slice(this.#at)}"`);
  }

  #take(pattern: RegExp, element: string): ByteString {
    pattern.lastIndex = this.#at;
    const taken = pattern.exec(this.#text)?.[0] ?? this.#expected(element);
    this.#at += taken.length;
    return taken;
  }

  #inRange(what: string, number: number, low: number, high: number): number {
    return number >= low && number <= high ? number : this.fail(`${what} out of range`);
  }

  #name(names: readonly string[], element: string): number {
    const spellings = names.map((name) => (element.length === 3 ? name.slice(0, 3) : name).toLowerCase());
    return spellings.indexOf(this.#take(new RegExp(spellings.join("|"), "iy"), element).toLowerCase());
  }

  /** Zeros demand exactly so many characters, of which Go reads nine as a number, sign and all. */
  #fraction(element: string): void {
    const pattern = element[1] === "9" ? FRACTION : new RegExp(`[.,].{${element.length - 1}}`, "sy");
    const digits = this.#take(pattern, element).slice(1, 10);
    if (!/^(?:\+?\d*|-0+)$/.test(digits) || digits === "+") this.fail("bad fractional second");
    if (digits) this.stated.nanosecond = Math.abs(Number(digits.padEnd(9, "0")));
  }

  #offset(element: string): void {
    const numeric = `[+-]${element.slice(1).replace(/\d/g, "\\d")}`;
    const text = this.#take(new RegExp(element.startsWith("Z") ? `Z|${numeric}` : numeric, "y"), element);
    if (text === "Z") {
      this.stated.isUtc = true;
      return;
    }
    const [hours = 0, minutes = 0, seconds = 0] = text.match(/\d\d/g)!.map(Number);
    if (hours > 24 || minutes > 60 || seconds > 60) this.fail("time zone offset out of range");
    const size = hours * 3600 + minutes * 60 + seconds;
    this.stated.offset = text.startsWith("-") ? 0 - size : size;
  }
}

/** Seconds since 1970 on the stated clock, or undefined if there is no such day. */
function wallSeconds(stated: Stated): bigint | undefined {
  const { year, month, day, yearDay, isAm, isPm } = stated;
  const hour = isPm && stated.hour < 12 ? stated.hour + 12 : isAm && stated.hour === 12 ? 0 : stated.hour;
  const date = yearDay === undefined ? { month: month ?? 1, day: day ?? 1 } : { month: 1, day: yearDay };
  const wall = secondsAt({ ...stated, ...date, hour });
  const shown = readCalendar(wall);
  return shown.year === year &&
    shown.month === (month ?? shown.month) &&
    shown.day === (day ?? shown.day) &&
    (yearDay !== undefined || shown.month === date.month)
    ? wall
    : undefined;
}

/** The home zone is kept wherever it agrees with what is stated. */
function place(wall: bigint, stated: Stated, home: Zone): Omit<Moment, "nanosecond"> {
  const { year, isUtc, offset, abbreviation } = stated;
  if (isUtc) return { seconds: wall, zone: UTC };
  // Go keeps -1 to mean that no offset was stated.
  if (offset !== undefined && offset !== -1) {
    const seconds = wall - BigInt(offset);
    const isHome =
      home.offsetAt(seconds) === offset && (!abbreviation || home.abbreviationAt(seconds) === abbreviation);
    return { seconds, zone: isHome ? home : fixedZone(abbreviation ?? "", offset) };
  }
  const seconds = instantIn(home, wall);
  if (!abbreviation) return { seconds, zone: home };
  const sample = [seconds, ...seasonsOf(year)].find((instant) => home.abbreviationAt(instant) === abbreviation);
  if (sample !== undefined) return { seconds: wall - BigInt(home.offsetAt(sample)), zone: home };
  const hours = abbreviation.startsWith("GMT") ? Number(abbreviation.slice(3)) : 0;
  return { seconds: wall, zone: fixedZone(abbreviation, hours * 3600 + 0) };
}

/** Throws a `CallError` that says where the text departs from the layout. */
export function parseMoment(layout: ByteString, text: ByteString, home: Zone): Moment {
  spend(400 + layout.length * 20);
  const reader: Reader = new Reader(text, layout);
  const pieces = layout.split(LAYOUT_ELEMENT);
  pieces.forEach((piece, i) => (i % 2 === 0 ? reader.literal(piece) : reader.element(piece, pieces[i + 2])));
  reader.end();
  const wall = wallSeconds(reader.stated) ?? reader.fail("there is no such day");
  return { ...place(wall, reader.stated, home), nanosecond: reader.stated.nanosecond };
}
