import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { Duration, parseDuration } from "./duration.ts";
import { RFC3339_NANO } from "./layout.ts";
import { Time } from "./time.ts";
import { fixedZone, LOCAL, UTC } from "./zone.ts";

afterEach(() => vi.unstubAllEnvs());

test("a time survives formatting and parsing, and agrees with Date", () => {
  const dates = fc.date({ min: new Date("0001-01-02"), max: new Date("9999-12-30"), noInvalidDate: true });
  const property = fc.property(dates, fc.integer({ min: -1439, max: 1439 }), (date, minutes) => {
    const time = Time.now(date).in(fixedZone("", minutes * 60));
    expect(Time.parse(RFC3339_NANO, time.format(RFC3339_NANO), UTC).nanoseconds).toBe(time.nanoseconds);
    expect(time.in(UTC).format("2006-01-02T15:04:05.000Z")).toBe(date.toISOString());
  });
  fc.assert(property, { seed: 1 });
});

test("a duration survives printing and parsing", () => {
  const property = fc.property(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.bigInt(0n, 60n), (size, shift) => {
    expect(parseDuration(new Duration(size >> shift).stringer())).toBe(size >> shift);
  });
  fc.assert(property, { seed: 1 });
});

// As Helm prints them with TZ=Europe/Berlin.
test.each([
  ["2006-01-02 15:04", "2021-01-01 12:00", "2021-01-01 12:00:00 +0100 CET"],
  ["2006-01-02 15:04", "2021-03-28 02:30", "2021-03-28 03:30:00 +0200 CEST"],
  ["2006-01-02 15:04", "2021-10-31 02:30", "2021-10-31 02:30:00 +0100 CET"],
  ["2006-01-02 MST", "2021-01-01 CEST", "2020-12-31 23:00:00 +0100 CET"],
  ["2006-01-02 -07", "2021-07-01 +02", "2021-07-01 00:00:00 +0200 CEST"],
])("Local is the host's zone: %s reads %s", (layout, text, printed) => {
  vi.stubEnv("TZ", "Europe/Berlin");
  expect(Time.parse(layout, text, LOCAL).stringer()).toBe(printed);
});
