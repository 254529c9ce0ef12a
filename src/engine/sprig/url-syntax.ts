import type { ByteString } from "../../core/bytes.ts";
import { escapeUrlPart } from "../gotemplate/fmt/percent.ts";
import { quote } from "../gotemplate/fmt/quote.ts";
import { CallError } from "../gotemplate/values.ts";
import { spendOnCharacters } from "./characters.ts";

/** A URL as Go's `net/url` sees it. The host, path and fragment are decoded; the rest is as it is written. */
export interface Url {
  scheme: ByteString;
  opaque: ByteString;
  userinfo: ByteString | undefined;
  host: ByteString;
  path: ByteString;
  query: ByteString;
  fragment: ByteString;
}

const UNSAFE_IN_USER = /[^\w.~$&+,;=-]/g;
const UNSAFE_IN_HOST = /[^\w.~!$&'()*+,;=:[\]<>"-]/g;
const UNSAFE_IN_PATH = /[^\w.~$&+,/:;=@-]/g;
const UNSAFE_IN_FRAGMENT = /[^\w.~$&+,/:;=?@!()*-]/g;

/** The text before and after the first `separator`. */
function cut(text: ByteString, separator: string): [ByteString, ByteString | undefined] {
  const at = text.indexOf(separator);
  return at === -1 ? [text, undefined] : [text.slice(0, at), text.slice(at + separator.length)];
}

function decode(text: ByteString, mayBeEscaped: (byte: ByteString) => boolean = () => true): ByteString {
  return text.replace(/%.{0,2}/gs, (escape) => {
    const byte = /%[\da-f]{2}/i.test(escape) && String.fromCharCode(parseInt(escape.slice(1), 16));
    if (byte === false || !mayBeEscaped(byte)) throw new CallError(`invalid URL escape ${quote(escape)}`);
    return byte;
  });
}

function decodeHost(text: ByteString, isZone = false): ByteString {
  const stray = text.match(UNSAFE_IN_HOST)?.find((byte) => byte !== "%" && byte < "\x80");
  if (stray !== undefined) throw new CallError(`invalid character ${quote(stray)} in host name`);
  return decode(
    text,
    (byte) => byte === "%" || (isZone ? byte === " " || !byte.match(UNSAFE_IN_HOST) : byte >= "\x80"),
  );
}

function checkPort(port: ByteString): void {
  if (!/^(?::\d*)?$/.test(port)) throw new CallError(`invalid port ${quote(port)} after host`);
}

function isIpv6(text: ByteString): boolean {
  const [address, zone] = cut(text, "%");
  return zone !== "" && /^[\da-f:.]+$/i.test(address) && URL.canParse(`http://[${address}]`);
}

function parseHost(host: ByteString, scheme: ByteString, isStrict: boolean): ByteString {
  if (isStrict && host.lastIndexOf("[") > 0) throw new CallError("invalid IP-literal");
  if (host[0] !== "[") {
    const colon = isStrict && /^https?$/.test(scheme) ? host.indexOf(":") : host.lastIndexOf(":");
    if (colon !== -1) checkPort(host.slice(colon));
    return decodeHost(host);
  }
  const close = host.lastIndexOf("]");
  if (close === -1) throw new CallError("missing ']' in host");
  checkPort(host.slice(close + 1));
  const [address, zone] = cut(host.slice(1, close), "%25");
  const literal = decodeHost(address) + (zone === undefined ? "" : `%${decodeHost(zone, true)}`);
  if (isStrict && !isIpv6(literal)) throw new CallError("invalid IP-literal");
  return `[${literal}${host.slice(close)}`;
}

function normalUserinfo(text: ByteString): ByteString {
  if (/[^\w.:~!$&'()*+,;=%@-]/.test(text)) throw new CallError("net/url: invalid userinfo");
  const parts = cut(text, ":").filter((part) => part !== undefined);
  return parts.map((part) => escapeUrlPart(decode(part), UNSAFE_IN_USER)).join(":");
}

const startsLikeScheme = (path: ByteString): boolean => /^[^/:]*:/.test(path);

/** `strictHosts` refuses a second colon in an HTTP host, and brackets around anything but an IPv6 address. */
export function parseUrl(text: ByteString, strictHosts: boolean): Url {
  spendOnCharacters(text);
  const [reference, fragment = ""] = cut(text, "#");
  if (/[\0-\x1f\x7f]/.test(reference)) throw new CallError("net/url: invalid control character in URL");
  if (reference[0] === ":") throw new CallError("missing protocol scheme");
  const scheme = /^[a-z][a-z\d+.-]*(?=:)/i.exec(reference)?.[0].toLowerCase() ?? "";
  const [rest, query = ""] = cut(scheme ? reference.slice(scheme.length + 1) : reference, "?");
  const url = { scheme, opaque: "", userinfo: undefined, host: "", path: "", query, fragment: decode(fragment) };
  if (scheme && rest[0] !== "/") return { ...url, opaque: rest };
  if (startsLikeScheme(rest)) throw new CallError("first path segment in URL cannot contain colon");
  if (!rest.startsWith("//") || (!scheme && rest.startsWith("///"))) return { ...url, path: decode(rest) };
  const [authority] = cut(rest.slice(2), "/");
  const at = authority.lastIndexOf("@");
  return {
    ...url,
    host: parseHost(authority.slice(at + 1), scheme, strictHosts),
    userinfo: at === -1 ? undefined : normalUserinfo(authority.slice(0, at)),
    path: decode(rest.slice(2 + authority.length)),
  };
}

function formatHierarchy({ scheme, userinfo, host, path }: Url): ByteString {
  const escapedPath = path === "*" ? path : escapeUrlPart(path, UNSAFE_IN_PATH);
  const authority = (userinfo === undefined ? "" : `${userinfo}@`) + escapeUrlPart(host, UNSAFE_IN_HOST);
  if (authority || (scheme && path)) return `//${authority}${host && path && path[0] !== "/" ? "/" : ""}${escapedPath}`;
  return startsLikeScheme(escapedPath) ? `./${escapedPath}` : escapedPath;
}

export const formatUrl = (url: Url): ByteString =>
  (url.scheme && `${url.scheme}:`) +
  (url.opaque || formatHierarchy(url)) +
  (url.query && `?${url.query}`) +
  (url.fragment && `#${escapeUrlPart(url.fragment, UNSAFE_IN_FRAGMENT)}`);
