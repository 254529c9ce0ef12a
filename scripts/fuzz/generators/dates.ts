// Layouts in formatting and parsing, zones, durations and the methods of times. Nothing here reads the clock.
import type { Dice } from "../dice.ts";
import { snippetGenerator } from "../generator.ts";
import { mistype } from "../typos.ts";

/** Each element of a layout, then texts for it, of which a few are wrong. */
const ELEMENTS = [
  "2006 2021 2020 0000 9999 1969",
  "06 21 69 68 -1",
  "January March may DECEMBER",
  "Jan Feb feb Dec",
  "1 2 12 02",
  "01 02 12 03",
  "Monday Friday sunday",
  "Mon Tue sat",
  "2 1 29 31",
  "02 01 28 30",
  "_2 5 15",
  "002 060 366 001",
  "__2 60 365 1",
  "15 0 23 09 12",
  "3 12 0 7",
  "03 12 01",
  "4 5 59",
  "04 00 59",
  "5 7 59.25",
  "05 00 59 07,123456789012",
  "PM AM PM",
  "pm am pm",
  "MST UTC CET GMT+3 GMT-11 GMT -03 ChST WITA AEST +0",
  "Z07:00 Z +02:00 -00:00 -09:30 +24:60",
  "Z0700 Z +0545",
  "Z07 Z -03",
  "Z07:00:00 Z -00:00:01 +01:02:03",
  "Z070000 Z -000030",
  "-0700 +0000 -0130",
  "-07:00 +05:30 -00:01",
  "-07 +14 -00",
  "-070000 +010203",
  "-07:00:00 -01:02:03",
  ".000 .120 ,007 .+12",
  ".999 .5 .000000001",
  ",0 ,5 .0",
  ".0000000000 .1234567891",
].map((row) => row.split(" "));
const SEPARATORS = [" ", " ", "-", ":", "/", "T", "", "  ", "_", "é", "uary", "."];

/** Zones whose rules and names have long been the same in every release of the time zone database. */
const ZONES = [
  ..."UTC Local GMT Etc/UTC Etc/GMT+5 Europe/London Europe/Berlin Europe/Helsinki America/New_York US/Pacific".split(
    " ",
  ),
  ..."America/St_Johns America/Sao_Paulo Asia/Kolkata Asia/Kathmandu Asia/Tokyo Australia/Sydney Africa/Lagos".split(
    " ",
  ),
  ..."Pacific/Auckland Pacific/Honolulu Japan EST No/Where PST utc europe/berlin +02:00".split(" "),
  "",
];
const READINGS = (
  "Year Month Day Hour Minute Second Nanosecond YearDay Weekday Unix UnixMilli UnixMicro UnixNano UTC Local " +
  "UTC.Location IsZero IsDST String GoString MarshalText Month.String"
).split(" ");
const DURATION_READINGS = "String Hours Minutes Seconds Milliseconds Microseconds Nanoseconds Abs".split(" ");
const SECONDS = ["0", "-1", "253402300800", "-62135596801", "9223372036854775807", "-9223372036854775808"];

const sloppy = (dice: Dice, text: string): string =>
  JSON.stringify(dice.chance(0.1) ? mistype(dice, text, "0129 .,-+:Zhms") : text);

function layoutAndText(dice: Dice): { layout: string; text: string } {
  const rows = dice.several(1, 5, () => ({ row: dice.pick(ELEMENTS), gap: dice.pick(SEPARATORS) }));
  return {
    layout: sloppy(dice, rows.map(({ row, gap }) => row[0] + gap).join("")),
    text: sloppy(dice, rows.map(({ row, gap }) => dice.pick(row.slice(1)) + gap).join("")),
  };
}

function time(dice: Dice): string {
  const day = new Date(dice.between(-3e9, 5e9) * 1000).toISOString().slice(0, 19);
  const text = day + dice.pick(["", ".5", ".000000123"]) + dice.pick(["Z", "+00:00", "+05:30", "-08:00"]);
  return `(toDate "2006-01-02T15:04:05Z07:00" ${sloppy(dice, text)})`;
}

function duration(dice: Dice): string {
  const amount = () =>
    dice.pick([String(dice.between(0, 3000)), "1.5", ".25", "1.", "0.1234567890123456789012", "2562047"]);
  const parts = dice.several(1, 3, () => amount() + dice.pick(["ns", "us", "µs", "μs", "ms", "s", "m", "h", "h"]));
  return sloppy(dice, dice.pick(["", "", "-", "+"]) + parts.join(""));
}

export default snippetGenerator(3, (dice) => {
  const { layout, text } = layoutAndText(dice);
  const span = () => `(${time(dice)}.Sub ${time(dice)})`;
  const unit = () => dice.pick(["0", "-5", "7", "1000", "1000000000", "3600000000000", span()]);
  const seconds = dice.chance(0.3) ? dice.pick(SECONDS) : String(dice.between(-1e10, 1e10));
  const shifts = dice.several(3, 3, () => dice.between(-40, 40)).join(" ");
  const forms = [
    `date ${layout} ${dice.chance(0.5) ? time(dice) : seconds}`,
    `${time(dice)}.Format ${layout}`,
    `toDate ${layout} ${text}`,
    `toDate ${layout} ${text} | toJson`,
    `mustToDate ${layout} ${text}`,
    `dateInZone "2006-01-02 15:04 -07:00 MST" ${dice.between(8e8, 1.7e9)} "${dice.pick(ZONES)}"`,
    `htmlDate ${seconds}`,
    `${dice.pick(["dateModify", "mustDateModify"])} ${duration(dice)} ${time(dice)}`,
    `durationRound ${dice.chance(0.8) ? duration(dice) : `(int64 ${seconds})`}`,
    `duration ${dice.pick([sloppy(dice, seconds), `(int64 ${seconds})`, seconds])}`,
    `${time(dice)}.${dice.pick(READINGS)}`,
    `${time(dice)}.${dice.pick(["Before", "After", "Equal", "Compare", "Sub"])} ${time(dice)}`,
    `${time(dice)}.${dice.pick(["Add", "Round", "Truncate"])} ${unit()}`,
    `${time(dice)}.AddDate ${shifts}`,
    `${time(dice)} | ${dice.pick(["unixEpoch", "toYaml", "toYamlPretty", "quote", "typeOf", "empty"])}`,
    `${span()}.${dice.pick(DURATION_READINGS)}`,
    `${span()}.${dice.pick(["Round", "Truncate"])} ${unit()}`,
    `(dateModify ${duration(dice)} (toDate "" "")).Sub (toDate "" "")`,
  ];
  return `{{ ${dice.pick(forms)} }}`;
});
