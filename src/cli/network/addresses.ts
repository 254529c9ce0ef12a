import ipaddr from "ipaddr.js";
import { usageFailure } from "../flags.ts";

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR("2000::/3");
const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");

/** It lies in a public range, yet Azure answers there from inside each virtual machine. */
const AZURE_PLATFORM = "168.63.129.16";

/** False for loopback, private, link-local and every other special range, in whatever way IPv6 wraps them. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  if (address instanceof ipaddr.IPv4) return address.range() === "unicast" && address.toString() !== AZURE_PLATFORM;
  if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(-4).join("."));
  return address.range() === "unicast" && address.match(GLOBAL_IPV6);
}

/** Without the brackets of an IPv6 address. */
export const bareHost = ({ hostname }: URL): string => hostname.replace(/^\[|\]$/g, "");

export const portOf = ({ port, protocol }: URL): number => Number(port) || (protocol === "http:" ? 80 : 443);

/** `HOST:PORT`, as the list of named hosts holds it. */
export const endpointOf = (url: URL): string => `${url.hostname}:${portOf(url)}`;

/** The value of `--allow-host`, spelled as a URL would spell it. Without a port it stands for every port. */
export function namedHost(text: string): string {
  const [, host, port = ""] = /^(\[[\da-f:.]+\]|[^\s/:@?#\\*]+)(:\d+)?$/i.exec(text) ?? [];
  if (!host || !URL.canParse(`http://${host}${port}`))
    throw usageFailure(`--allow-host takes HOST or HOST:PORT, not '${text}'`);
  return new URL(`http://${host}`).hostname + port;
}

export const isNamed = (url: URL, named: readonly string[]): boolean =>
  named.includes(url.hostname) || named.includes(endpointOf(url));
