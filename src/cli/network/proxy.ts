import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import type { Socket } from "node:net";
import { unescape } from "node:querystring";
import ipaddr from "ipaddr.js";
import { SourceFailure } from "../../sources/failure.ts";
import { isLoopbackHost } from "../../sources/reference.ts";
import type { Host } from "../host.ts";
import { bareHost, endpointOf, portOf } from "./addresses.ts";
import { basicLogin } from "./helm-config.ts";

export interface Proxy {
  url: URL;
  headers: { "proxy-authorization"?: string };
}

/** An entry of NO_PROXY, as Helm reads it: `*`, a range, an address, a domain, or with a dot first its subdomains. */
function exempts(entry: string, url: URL): boolean {
  const host = bareHost(url);
  if (entry === "*" || entry === host) return true;
  if (ipaddr.isValidCIDR(entry)) {
    const [range, address] = [ipaddr.parseCIDR(entry), ipaddr.isValid(host) && ipaddr.parse(host)];
    return address && address.kind() === range[0].kind() && address.match(range);
  }
  const [, name = "", port] = /^\*?(.+?)(?::(\d+))?$/.exec(entry) ?? [];
  if (name === "" || (port && Number(port) !== portOf(url))) return false;
  return url.hostname === name || url.hostname.endsWith(name.replace(/^\.?/, "."));
}

export function proxyFor(url: URL, env: Host["env"]): Proxy | undefined {
  const setting = (name: string): string => env[name] || env[name.toLowerCase()] || "";
  const variable = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const exemptions = setting("NO_PROXY").toLowerCase().split(",");
  if (!setting(variable) || isLoopbackHost(url.host) || exemptions.some((entry) => exempts(entry.trim(), url))) {
    return undefined;
  }
  const proxy = URL.parse(setting(variable).replace(/^(?!\w+:\/\/)/, "http://"));
  // The message leaves the value out, since it may hold a password.
  if (!proxy || !/^https?:$/.test(proxy.protocol)) throw new SourceFailure(`${variable} must be an http(s) URL.`);
  const login = proxy.username && basicLogin(unescape(proxy.username), unescape(proxy.password));
  return { url: proxy, headers: login ? { "proxy-authorization": login } : {} };
}

/** Asks the proxy at the other end of `socket` to join it to the host of `url`. */
export async function tunnelThrough(socket: Socket, proxy: Proxy, url: URL, signal: AbortSignal): Promise<void> {
  const path = endpointOf(url);
  const headers = { ...proxy.headers, host: path };
  const asked = request({ method: "CONNECT", path, headers, createConnection: () => socket }).end();
  try {
    const [{ statusCode }] = (await once(asked, "connect", { signal })) as [IncomingMessage];
    if (statusCode === 200) return;
    const advice = statusCode === 407 ? " Put your user and password in HTTPS_PROXY." : "";
    throw new SourceFailure(`The proxy ${proxy.url.host} would not reach ${url.host} (HTTP ${statusCode}).${advice}`);
  } catch (error) {
    asked.on("error", () => {});
    socket.destroy();
    throw signal.aborted ? new SourceFailure(`The proxy ${proxy.url.host} took too long to answer.`) : error;
  }
}
