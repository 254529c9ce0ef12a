export const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);
export const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

/** The calendar repeats every 400 years, weekdays included, which brings any of Go's years within reach of `Date`. */
export const CYCLE_SECONDS = 146_097n * 86_400n;

/** Go counts unsigned 64-bit seconds from this instant, so earlier ones wrap around. */
const EARLIEST = -9_223_372_028_741_760_000n;

/** What a clock and a calendar on the wall show. Months and days count from 1. */
export interface WallClock {
  year: number;
  month: number;
  day: number;
  hour: number;
  minute: number;
  second: number;
}

export interface CalendarReading extends WallClock {
  /** Sunday is 0. */
  weekday: number;
  yearDay: number;
}

export const floorDivide = (a: bigint, b: bigint): bigint => a / b - (a % b < 0n ? 1n : 0n);

/** The reading at `seconds` since 1970. */
export function readCalendar(seconds: bigint): CalendarReading {
  const wrapped = BigInt.asUintN(64, seconds - EARLIEST) + EARLIEST;
  const date = new Date(Number(wrapped % CYCLE_SECONDS) * 1000);
  const year = date.getUTCFullYear();
  return {
    year: year + Number(wrapped / CYCLE_SECONDS) * 400,
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
    weekday: date.getUTCDay(),
    yearDay: Math.floor((date.getTime() - Date.UTC(year, 0)) / 86_400_000) + 1,
  };
}

/** The inverse of `readCalendar`. Months and days beyond their range carry over. */
export function secondsAt({ year, month, day, hour, minute, second }: WallClock): bigint {
  const months = BigInt(year - 2000) * 12n + BigInt(month - 1);
  const monthStart = BigInt(Date.UTC(2000, Number(months % 4800n)) / 1000) + (months / 4800n) * CYCLE_SECONDS;
  return monthStart + BigInt(day - 1) * 86_400n + BigInt(hour * 3600 + minute * 60 + second);
}
