import type { ByteString } from "../../../core/bytes.ts";

const LONGEST_ADDRESS = 45;

export function parseIpv4(text: ByteString): ByteString | undefined {
  if (!/^(?:(?:0|[1-9]\d{0,2})\.){3}(?:0|[1-9]\d{0,2})$/.test(text)) return undefined;
  const bytes = text.split(".").map(Number);
  return bytes.every((byte) => byte < 256) ? String.fromCharCode(...bytes) : undefined;
}

function parseGroups(text: ByteString, mayEndInIpv4: boolean): ByteString | undefined {
  if (text === "") return "";
  const groups = text.split(":").map((group, i, all) => {
    if (/^[\da-f]{1,4}$/i.test(group)) return String.fromCharCode(parseInt(group, 16) >> 8, parseInt(group, 16) & 0xff);
    return mayEndInIpv4 && i === all.length - 1 ? parseIpv4(group) : undefined;
  });
  return groups.includes(undefined) ? undefined : groups.join("");
}

/** Its 16 bytes. A zone is refused. */
export function parseIpv6(text: ByteString): ByteString | undefined {
  if (text.length > LONGEST_ADDRESS) return undefined;
  const gap = text.indexOf("::");
  const head = gap === -1 ? "" : parseGroups(text.slice(0, gap), false);
  const tail = parseGroups(gap === -1 ? text : text.slice(gap + 2), true);
  if (head === undefined || tail === undefined) return undefined;
  const omitted = 16 - head.length - tail.length;
  return (gap === -1 ? omitted === 0 : omitted > 0) ? head + "\0".repeat(omitted) + tail : undefined;
}
