import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { CallError } from "../../gotemplate/values.ts";
import { parseIpv6 } from "../../sprig/crypto/ip.ts";
import { compilePattern } from "../../sprig/regex/pattern.ts";
import { isIdentifiers, isPrerelease } from "../../sprig/semver/version.ts";
import { parseUrl, type Url } from "../../sprig/url-syntax.ts";

// Where these are laxer than the RFCs, so is Helm: it reads most numbers with a sign, for one.

/** What Go objects to in a regular expression, if anything. */
export function patternFault(source: ByteString): ByteString | undefined {
  try {
    compilePattern(source);
    return undefined;
  } catch (error) {
    if (error instanceof CallError) return error.message;
    throw error;
  }
}

const isIpv6 = (text: ByteString): boolean => parseIpv6(text) !== undefined;

function isIpv4(text: ByteString): boolean {
  const numbers = text.split(".", 5);
  return numbers.length === 4 && numbers.every((each) => /^(?:0|[1-9]\d*|\+\d+|-0+)$/.test(each) && Number(each) < 256);
}

function isHostname(text: ByteString): boolean {
  const name = text.replace(/\.$/, "");
  return name.length <= 253 && name.split(".").every((label) => /^(?!-)[a-z\d-]{1,63}(?<!-)$/i.test(label));
}

function isEmail(text: ByteString): boolean {
  const at = text.lastIndexOf("@");
  if (text.length > 254 || at === -1 || at > 64) return false;
  const user = text.slice(0, at);
  const domain = text.slice(at + 1);
  // Helm takes any last character for the closing quote.
  if (!/^"[^"\\]*.$/s.test(user) && /[^\w.!#$%&'*+/=?^`{|}~-]|^\.|\.\.|\.$/.test(user)) return false;
  if (!/^\[.*\]$/s.test(domain)) return isHostname(domain);
  return domain.startsWith("[IPv6:") ? isIpv6(domain.slice(6, -1)) : isIpv4(domain.slice(1, -1));
}

const isDate = (text: ByteString): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).getUTCDate() === Number(text.slice(8));

const PAIR = "([\\d+]\\d|-0)";
const TIME = new RegExp(`^${PAIR}:${PAIR}:${PAIR}(?:\\.\\d+)?(?:[Zz]|([+-])${PAIR}:${PAIR})$`);
const MINUTES_PER_DAY = 24 * 60;

function isTime(text: ByteString): boolean {
  const match = TIME.exec(text);
  if (!match) return false;
  const part = (index: number) => Number(match[index] ?? 0);
  if (part(1) > 23 || part(2) > 59 || part(3) > 60 || part(5) > 23 || part(6) > 59) return false;
  const inUtc = part(1) * 60 + part(2) + (match[4] === "+" ? -1 : 1) * (part(5) * 60 + part(6));
  return part(3) < 60 || inUtc === -1 || inUtc === MINUTES_PER_DAY - 1;
}

const isDateTime = (text: ByteString): boolean =>
  /^.{10}T/is.test(text) && isDate(text.slice(0, 10)) && isTime(text.slice(11));

const isDuration = (text: ByteString): boolean =>
  /^P(?:\d+W|(?!$)(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?!$)(?:\d+H)?(?:\d+M)?(?:\d+S)?)?)$/.test(text);

function isPeriod(text: ByteString): boolean {
  const ends = text.split("/", 3);
  return ends.length === 2 && ends.some(isDateTime) && ends.every((end) => isDateTime(end) || isDuration(end));
}

const isPointer = (text: ByteString): boolean => !/^[^/]|~(?![01])/.test(text);

function isRelativePointer(text: ByteString): boolean {
  const rest = text.replace(/^(?:0|[1-9]\d*)/, "");
  return rest !== text && (rest === "#" || isPointer(rest));
}

function isSemver(text: ByteString): boolean {
  const match = /^(?:(?:0|[1-9]\d*)\.){2}(?:0|[1-9]\d*)(?:-([^+]*))?(?:\+(.*))?$/s.exec(text);
  return match !== null && isPrerelease(match[1] ?? "0") && isIdentifiers(match[2] ?? "0");
}

function urlIn(text: ByteString, strictHosts: boolean): Url | undefined {
  try {
    const url = parseUrl(text, strictHosts);
    const host = url.host.replace(/:\d*$/, "");
    return !host.includes(":") || (/^\[.*\]$/s.test(host) && isIpv6(host.slice(1, -1))) ? url : undefined;
  } catch (error) {
    if (error instanceof CallError) return undefined;
    throw error;
  }
}

const isUri = (text: ByteString, strictHosts: boolean): boolean => Boolean(urlIn(text, strictHosts)?.scheme);

const isUriReference = (text: ByteString, strictHosts: boolean): boolean =>
  !text.includes("\\") && urlIn(text, strictHosts) !== undefined;

function isUriTemplate(text: ByteString, strictHosts: boolean): boolean {
  const path = urlIn(text, strictHosts)?.path;
  if (path === undefined) return false;
  // Helm looks only at a path that is not already escaped in the usual way.
  const isUsual = text.replace(/[?#].*/s, "").endsWith(path.replace(/[^\w.~$&+,/:;=@-]/g, escapeByte));
  return isUsual || !/[{}]/.test(path.replace(/\{[^{}/]*\}/g, ""));
}

const escapeByte = (byte: ByteString): string => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;

const FORMATS = new Map<string, (text: ByteString, strictHosts: boolean) => boolean>([
  ["date", isDate],
  ["date-time", isDateTime],
  ["duration", isDuration],
  ["email", isEmail],
  ["hostname", isHostname],
  ["ipv4", isIpv4],
  ["ipv6", isIpv6],
  ["iri", isUri],
  ["iri-reference", isUriReference],
  ["json-pointer", isPointer],
  ["period", isPeriod],
  ["regex", (text) => patternFault(text) === undefined],
  ["relative-json-pointer", isRelativePointer],
  ["semver", isSemver],
  ["time", isTime],
  ["uri", isUri],
  ["uri-reference", isUriReference],
  ["uri-template", isUriTemplate],
  ["uuid", (text) => /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text)],
]);

/** Any text has a format that Helm does not know. */
export function hasFormat(text: ByteString, format: string, strictHosts: boolean): boolean {
  spend(20 + text.length);
  return FORMATS.get(format)?.(text, strictHosts) ?? true;
}
