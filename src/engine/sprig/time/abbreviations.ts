/** `Intl` knows few of the time zone database's abbreviations, so they are found from its long English names. */
const BY_LONG_NAME: Readonly<Record<string, string>> = {
  "Coordinated Universal": "UTC",
  "Greenwich Mean": "GMT",
  "British Summer": "BST",
  "Irish Standard": "IST",
  "Western European Standard": "WET",
  "Western European Summer": "WEST",
  "Central European Standard": "CET",
  "Central European Summer": "CEST",
  "Eastern European Standard": "EET",
  "Eastern European Summer": "EEST",
  "Moscow Standard": "MSK",
  "Moscow Summer": "MSD",
  "West Africa": "WAT",
  "West Africa Standard": "WAT",
  "Central Africa": "CAT",
  "East Africa": "EAT",
  "South Africa Standard": "SAST",
  "Israel Standard": "IST",
  "Israel Daylight": "IDT",
  "Pakistan Standard": "PKT",
  "India Standard": "IST",
  "China Standard": "CST",
  "Taipei Standard": "CST",
  "Taiwan Standard": "CST",
  "Hong Kong Standard": "HKT",
  "Japan Standard": "JST",
  "Korean Standard": "KST",
  "Philippine Standard": "PST",
  "Western Indonesia": "WIB",
  "Central Indonesia": "WITA",
  "Eastern Indonesia": "WIT",
  "Australian Western Standard": "AWST",
  "Australian Central Standard": "ACST",
  "Australian Central Daylight": "ACDT",
  "Australian Eastern Standard": "AEST",
  "Australian Eastern Daylight": "AEDT",
  "New Zealand Standard": "NZST",
  "New Zealand Daylight": "NZDT",
  "Chamorro Standard": "ChST",
  "Samoa Standard": "SST",
  "American Samoa Standard": "SST",
  "Hawaii-Aleutian Standard": "HST",
  "Hawaii-Aleutian Daylight": "HDT",
  "Alaska Standard": "AKST",
  "Alaska Daylight": "AKDT",
  Yukon: "MST",
  "Mexican Pacific Standard": "MST",
  "Mexican Pacific Daylight": "MDT",
  "Northwest Mexico Standard": "PST",
  "Northwest Mexico Daylight": "PDT",
  "Cuba Standard": "CST",
  "Cuba Daylight": "CDT",
};

const NORTH_AMERICAN =
  /^(?:(P)acific|(M)ountain|(C)entral|(E)astern|(A)tlantic|(N)ewfoundland) (?:(S)tandard|(D)aylight)$/;

/** `Intl` lends these a neighbour's name, which the database does not. */
const UNNAMED_ZONE = /\/(?:Apia|Casey|Colombo|Minsk|Troll)$/;

export const twoDigits = (number: number): string => String(number).padStart(2, "0");

/** Zones with no abbreviation in English use their offset, such as -03 or +0545. */
export function abbreviate(zoneName: string, longName: string, offset: number): string {
  if (offset % 60 !== 0) return "LMT";
  if (/^(?:Etc\/)?(?:GMT[+-]?0?|Greenwich)$/.test(zoneName)) return "GMT";
  if (/\/(?:Guernsey|Jersey|Isle_of_Man)$/.test(zoneName) && offset === 3600) return "BST";
  const name = UNNAMED_ZONE.test(zoneName) ? "" : longName.replace(/ Time$/, "");
  const initials = NORTH_AMERICAN.exec(name)?.slice(1).join("");
  if (initials) return `${initials}T`;
  const minutes = Math.abs(offset) / 60;
  const digits = twoDigits(Math.floor(minutes / 60)) + (minutes % 60 === 0 ? "" : twoDigits(minutes % 60));
  return BY_LONG_NAME[name] ?? (offset < 0 ? "-" : "+") + digits;
}
