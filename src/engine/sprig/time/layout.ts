import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { twoDigits } from "./abbreviations.ts";
import { MONTHS, readCalendar, WEEKDAYS } from "./calendar.ts";
import type { Zone } from "./zone.ts";

export const RFC3339_NANO = "2006-01-02T15:04:05.999999999Z07:00";

/** The pieces of Go's reference time, Mon Jan 2 15:04:05 MST 2006. All else in a layout stands for itself. */
export const LAYOUT_ELEMENT =
  /(January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|0[1-6]|002|15|2006|_2(?!006)|__2|[1-5]|PM|pm|[-Z]07(?:0000|:00:00|00|:00)?|[.,](?:0+|9+)(?!\d))/g;

export interface Moment {
  /** Since 1970. */
  readonly seconds: bigint;
  readonly nanosecond: number;
  readonly zone: Zone;
}

const padded = (number: number, width: number): string =>
  (number < 0 ? "-" : "") + String(Math.abs(number)).padStart(width, "0");

function formatOffset(element: string, offset: number): string {
  if (offset === 0 && element.startsWith("Z")) return "Z";
  const sign = offset <= -60 ? -1 : 1;
  const size = offset * sign;
  const minutes = Math.trunc(size / 60);
  const numbers = [Math.trunc(minutes / 60), minutes % 60, size % 60];
  let next = 0;
  return (sign < 0 ? "-" : "+") + element.slice(1).replace(/\d\d/g, () => padded(numbers[next++]!, 2));
}

function formatFraction(element: string, nanosecond: number): string {
  const fraction = (element[0] + padded(nanosecond, 9)).slice(0, element.length);
  return element[1] === "9" ? fraction.replace(/[.,]?0*$/, "") : fraction;
}

export function formatMoment({ seconds, nanosecond, zone }: Moment, layout: ByteString): ByteString {
  spend(200 + layout.length * 4);
  const offset = zone.offsetAt(seconds);
  const { year, month, day, hour, minute, second, weekday, yearDay } = readCalendar(seconds + BigInt(offset));
  let abbreviation: ByteString | undefined;
  return layout.replace(LAYOUT_ELEMENT, (element) => {
    switch (element) {
      case "2006":
        return padded(year, 4);
      case "06":
        return twoDigits(Math.abs(year) % 100);
      case "January":
        return MONTHS[month - 1]!;
      case "Jan":
        return MONTHS[month - 1]!.slice(0, 3);
      case "1":
      case "01":
        return padded(month, element.length);
      case "Monday":
        return WEEKDAYS[weekday]!;
      case "Mon":
        return WEEKDAYS[weekday]!.slice(0, 3);
      case "2":
      case "02":
        return padded(day, element.length);
      case "_2":
        return String(day).padStart(2);
      case "002":
        return padded(yearDay, 3);
      case "__2":
        return String(yearDay).padStart(3);
      case "15":
        return twoDigits(hour);
      case "3":
      case "03":
        return padded(hour % 12 || 12, element.length);
      case "4":
      case "04":
        return padded(minute, element.length);
      case "5":
      case "05":
        return padded(second, element.length);
      case "PM":
        return hour < 12 ? "AM" : "PM";
      case "pm":
        return hour < 12 ? "am" : "pm";
      case "MST":
        return (abbreviation ??= zone.abbreviationAt(seconds)) || formatOffset("-0700", offset);
      default:
        return /^[.,]/.test(element) ? formatFraction(element, nanosecond) : formatOffset(element, offset);
    }
  });
}
