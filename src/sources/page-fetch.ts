import type { Fetch, Remote } from "./download.ts";
import { shownUrl, SourceFailure } from "./failure.ts";
import { mayNeedLogin } from "./github.ts";
import { withRegistryAuth } from "./registry-auth.ts";
import { RELAY_ROUTE, RELAYED } from "./relay-protocol.ts";

/** With no cookie or referrer. A browser tells a page the same for a host that refuses it and one that is down. */
const fromBrowser =
  (fetch: typeof globalThis.fetch): Fetch =>
  (url, options) =>
    fetch(url, { ...options, credentials: "omit", referrerPolicy: "no-referrer" }).catch(() => {
      options.signal?.throwIfAborted();
      const message = `The download of ${shownUrl(url)} was refused: its host lets no web page read it, or is out of reach.`;
      throw new SourceFailure(message, { reason: "blocked" });
    });

/** Uses `otherwise` once the command that gave `token` has stopped. */
const throughRelay =
  (fetch: typeof globalThis.fetch, token: string, otherwise: Fetch): Fetch =>
  async (url, options) => {
    const response = await fetch(`${RELAY_ROUTE}?${new URLSearchParams({ url })}`, {
      headers: { ...options.headers, Authorization: `Bearer ${token}` },
      signal: options.signal,
      cache: "no-store",
    }).catch(() => undefined);
    if (!response || response.status === 401) return otherwise(url, options);
    if (!response.ok) throw new SourceFailure(await response.text());
    const headers = { get: (name: string) => response.headers.get(RELAYED + name) };
    return { status: Number(headers.get("status")), headers, body: response.body };
  };

export interface PageRemote extends Remote {
  hasRelay: boolean;
}

/** How a page reaches hosts: through the command that served it, if it has that run's `token`. */
export function pageRemote(fetch: typeof globalThis.fetch, token: string | undefined): PageRemote {
  const anonymous = fromBrowser(fetch);
  const direct = withRegistryAuth(anonymous);
  if (!token) return { fetch: direct, fetchOpenHost: anonymous, hasRelay: false };
  const relayed = throughRelay(fetch, token, direct);
  const fetchOpenHost: Fetch = async (url, options) => {
    const answer = await anonymous(url, options);
    // The command may be able to sign in.
    return mayNeedLogin(url, answer) ? relayed(url, options).catch(() => answer) : answer;
  };
  return { fetch: relayed, fetchOpenHost, hasRelay: true };
}
