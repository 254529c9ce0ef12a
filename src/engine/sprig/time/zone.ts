import type { ByteString } from "../../../core/bytes.ts";
import { BoundedCache } from "../../../core/cache.ts";
import { abbreviate } from "./abbreviations.ts";
import { CYCLE_SECONDS, secondsAt } from "./calendar.ts";

/** Instants are seconds since 1970, and offsets are seconds east of UTC. */
export interface Zone {
  readonly name: ByteString;
  offsetAt(instant: bigint): number;
  abbreviationAt(instant: bigint): ByteString;
}

export const fixedZone = (name: ByteString, offset: number): Zone => ({
  name,
  offsetAt: () => offset,
  abbreviationAt: () => name,
});

export const UTC = fixedZone("UTC", 0);

/** A `Date` under the same rules as `instant`: none changed before 1570, and from 2370 they repeat with the calendar. */
function dateLike(instant: bigint): Date {
  const near = instant < -CYCLE_SECONDS ? -CYCLE_SECONDS : instant;
  return new Date(Number(near > CYCLE_SECONDS ? CYCLE_SECONDS + (near % CYCLE_SECONDS) : near) * 1000);
}

function intlZone(timeZone: string): Zone {
  const formatFor = (timeZoneName: "long" | "longOffset") =>
    new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName });
  const offsets = formatFor("longOffset");
  let names: Intl.DateTimeFormat | undefined;

  function offsetAt(instant: bigint): number {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT([+−-])(\d+):(\d+)(?::(\d+))?/.exec(offsets.format(dateLike(instant))) ?? [];
    const offset = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
    return sign === "+" ? offset : 0 - offset;
  }

  return {
    name: timeZone,
    offsetAt,
    abbreviationAt(instant) {
      const longName = (names ??= formatFor("long")).formatToParts(dateLike(instant)).at(-1)!.value;
      return abbreviate(timeZone, longName, offsetAt(instant));
    },
  };
}

/** The host's zone. Its offsets come from `Date`, since `Intl` takes tens of milliseconds to start. */
export const LOCAL: Zone = {
  name: "Local",
  offsetAt(instant) {
    const date = dateLike(instant);
    const day = Date.UTC(date.getFullYear(), date.getMonth(), date.getDate());
    return (day - date.getTime()) / 1000 + date.getHours() * 3600 + date.getMinutes() * 60 + date.getSeconds();
  },
  abbreviationAt(instant) {
    // `Date` spells the name out in the host's language, which will do to recognise the commonest case.
    if (dateLike(instant).toTimeString().endsWith("(Coordinated Universal Time)")) return "UTC";
    return zoneNamed((hostZoneName ??= new Intl.DateTimeFormat().resolvedOptions().timeZone)).abbreviationAt(instant);
  },
};

let hostZoneName: string | undefined;

/** `Intl` also takes offsets, any letter case and abbreviations such as PST, none of which name a zone in Go. */
const ZONE_NAME =
  /^(?:(?!SystemV)[A-Z][A-Za-z]+(?:\/[A-Z][\w+-]*)+|[A-Z][a-z]+|[CEMW]ET|[EHM]ST|[CEMP]ST\d[CEMP]DT|GMT[+-]?0?|GB|GB-Eire|NZ|NZ-CHAT|PRC|RO[CK]|UCT|W-SU)$/;

function loadZone(name: string): Zone {
  try {
    const { timeZone } = new Intl.DateTimeFormat("en-US", { timeZone: name }).resolvedOptions();
    return timeZone !== name && timeZone.toLowerCase() === name.toLowerCase() ? UTC : intlZone(name);
  } catch (error) {
    if (error instanceof RangeError) return UTC;
    throw error;
  }
}

const namedZones = new BoundedCache<string, Zone>(50);

/** As in Sprig, a name that is unknown means UTC. */
export function zoneNamed(name: ByteString): Zone {
  if (name === "Local") return LOCAL;
  if (name.length > 40 || !ZONE_NAME.test(name)) return UTC;
  return namedZones.get(name) ?? namedZones.set(name, loadZone(name));
}

/** The instant at which the zone's clocks show `wall`, itself counted in seconds since 1970. */
export const instantIn = (zone: Zone, wall: bigint): bigint =>
  wall - BigInt(zone.offsetAt(wall - BigInt(zone.offsetAt(wall))));

/** The middle of winter and of summer, in either order. */
export const seasonsOf = (year: number): bigint[] =>
  [1, 7].map((month) => secondsAt({ year, month, day: 15, hour: 0, minute: 0, second: 0 }));
