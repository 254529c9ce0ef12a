import { once } from "node:events";
import { Agent, type IncomingMessage, request } from "node:http";
import { isIP, type Socket } from "node:net";
import { type Duplex, pipeline, type Readable } from "node:stream";
import { connect as connectTls, type ConnectionOptions } from "node:tls";
import { createGunzip } from "node:zlib";
import type { Answer, Fetch, GetOptions } from "../../sources/download.ts";
import { shownUrl, SourceFailure } from "../../sources/failure.ts";
import { bareHost, isNamed, isPublicAddress, portOf } from "./addresses.ts";
import type { Network } from "./network.ts";
import { type Proxy, tunnelThrough } from "./proxy.ts";

const MOST_REDIRECTS = 10;
const SHORT_BODY_BYTES = 4096;
const SILENCE_MS = 30_000;
const WHOLE_DOWNLOAD_MS = 10 * 60_000;

export type TlsSettings = Pick<ConnectionOptions, "ca" | "cert" | "key" | "rejectUnauthorized">;

export interface Guard {
  network: Network;
  /** The hosts that may have private addresses. */
  named: readonly string[];
  tlsFor(url: URL): TlsSettings;
  proxyFor(url: URL): Proxy | undefined;
}

const tooSlow = (): Error => new Error("it took too long to answer");

const resolve = async ({ network }: Guard, url: URL): Promise<string[]> =>
  isIP(bareHost(url)) ? [bareHost(url)] : network.resolve(url.hostname);

function checkPublic(url: URL, addresses: readonly string[], { named }: Guard): void {
  // Behind a proxy, only the proxy may know a name. One with no dot is a name within the user's network.
  const isPublic = addresses.length > 0 ? addresses.every(isPublicAddress) : /\../.test(url.hostname);
  if (isPublic || isNamed(url, named)) return;
  throw new SourceFailure(
    `${url.host} is a private address. If you trust it, run chartroom with --allow-host ${url.host}`,
  );
}

async function connectTo(url: URL, addresses: readonly string[], { network }: Guard): Promise<Socket> {
  const socket = network.connect(addresses, portOf(url));
  // TLS has to wait for this, since trying a second address replaces what it would have wrapped.
  const giveUp = () => socket.destroy(tooSlow());
  await once(socket.setTimeout(SILENCE_MS).once("timeout", giveUp), "connect");
  return socket.setTimeout(0).off("timeout", giveUp);
}

function secured(socket: Socket, url: URL, settings: TlsSettings = {}): Socket {
  const host = bareHost(url);
  const servername = isIP(host) ? undefined : host;
  return url.protocol === "http:" ? socket : connectTls({ ...settings, socket, host, servername });
}

async function openProxy(proxy: Proxy, guard: Guard): Promise<Socket> {
  try {
    return secured(await connectTo(proxy.url, await resolve(guard, proxy.url), guard), proxy.url);
  } catch (error) {
    throw new SourceFailure(`Could not reach the proxy ${proxy.url.host}: ${reasonOf(error as Error)}.`);
  }
}

/** A name is resolved once, and without a proxy the connection goes to the addresses that were checked. */
async function openSocket(url: URL, guard: Guard): Promise<Socket> {
  const proxy = guard.proxyFor(url);
  const addresses = await (proxy ? resolve(guard, url).catch(() => []) : resolve(guard, url));
  checkPublic(url, addresses, guard);
  if (!proxy) return secured(await connectTo(url, addresses, guard), url, guard.tlsFor(url));
  const socket = await openProxy(proxy, guard);
  if (url.protocol === "https:") await tunnelThrough(socket, proxy, url, AbortSignal.timeout(SILENCE_MS));
  return secured(socket, url, guard.tlsFor(url));
}

/** Keeps the connections to one origin. */
class GuardedAgent extends Agent {
  readonly #open: () => Promise<Socket>;

  constructor(open: () => Promise<Socket>) {
    super({ keepAlive: true });
    this.#open = open;
  }

  override createConnection(_options: unknown, done?: (error: Error | null, socket: Duplex) => void): undefined {
    this.#open().then((socket) => done!(null, socket), done as (error: Error) => void);
  }
}

function checkedUrl(text: string, base?: URL): URL {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new SourceFailure(`${shownUrl(text)} is not an http(s) URL with no user or password.`);
}

/** Some hosts label a .tgz as gzip-encoded, so only a text is asked for compressed, and only then unpacked. */
const mayCompress = ({ pathname }: URL): boolean => pathname.endsWith("/index.yaml");

/** Reading a short body to its end keeps the connection for the next request. */
const discard = (message: IncomingMessage) =>
  Number(message.headers["content-length"]) <= SHORT_BODY_BYTES ? message.resume() : message.destroy();

/** `Readable.toWeb` may push a chunk into a cancelled stream, and that ends the process. */
function webStreamOf(body: Readable): ReadableStream<Uint8Array> {
  const chunks: AsyncIterator<Uint8Array, undefined> = body[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void body.destroy(),
  });
}

function answerIn(message: IncomingMessage, url: URL): Answer {
  const status = message.statusCode!;
  const headers = { get: (name: string) => message.headers[name]?.toString() ?? null };
  if (status !== 200) {
    discard(message);
    return { status, headers, body: null };
  }
  const isCompressed = mayCompress(url) && headers.get("content-encoding") === "gzip";
  if (isCompressed) delete message.headers["content-length"];
  const body = isCompressed ? pipeline(message, createGunzip(), () => {}) : message;
  return { status, headers, body: webStreamOf(body) };
}

function reasonOf(error: NodeJS.ErrnoException): string {
  if (error.code === "ENOTFOUND" || error.code === "EAI_AGAIN") return "its name does not resolve";
  if (error.code === "ECONNREFUSED") return "it refused the connection";
  if (error.code === "EPROTO" || error.code === "ERR_SSL_WRONG_VERSION_NUMBER") {
    return "it does not speak HTTPS; for a registry, add --plain-http";
  }
  return error.message || String(error.code);
}

/** Makes GET requests to public addresses and named hosts only. Credentials do not follow a redirect to another origin. */
export function guardedFetch(guard: Guard): Fetch {
  const agents = new Map<string, Agent>();

  async function send(url: URL, { headers, signal }: GetOptions): Promise<IncomingMessage> {
    if (!agents.has(url.origin)) agents.set(url.origin, new GuardedAgent(() => openSocket(url, guard)));
    const encoding = mayCompress(url) ? "gzip" : "identity";
    // Proxies commonly tunnel only TLS. Other requests are made of the proxy itself.
    const proxy = url.protocol === "http:" ? guard.proxyFor(url) : undefined;
    const sent = request({
      agent: agents.get(url.origin),
      path: (proxy ? url.origin : "") + url.pathname + url.search,
      headers: {
        ...headers,
        ...proxy?.headers,
        host: url.host,
        "user-agent": "chartroom",
        "accept-encoding": encoding,
      },
      timeout: SILENCE_MS,
      signal,
    }).end();
    const giveUp = () => sent.destroy(tooSlow());
    const deadline = setTimeout(giveUp, WHOLE_DOWNLOAD_MS).unref();
    sent.on("socket", (socket) => socket.setTimeout(SILENCE_MS)).on("timeout", giveUp);
    // Once there is an answer, its body reports any error.
    sent.on("close", () => clearTimeout(deadline)).on("error", () => {});
    try {
      return ((await once(sent, "response", { signal })) as [IncomingMessage])[0];
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof SourceFailure) throw error;
      // The host closed a kept connection just as it was taken up again.
      if (sent.reusedSocket && (error as NodeJS.ErrnoException).code === "ECONNRESET")
        return send(url, { headers, signal });
      throw new SourceFailure(`Could not reach ${url.host}: ${reasonOf(error as Error)}.`);
    }
  }

  return async (first, { headers = {}, signal }) => {
    let url = checkedUrl(first);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const message = await send(url, { headers, signal });
      const { location } = message.headers;
      if (!location || ![301, 302, 303, 307, 308].includes(message.statusCode!)) return answerIn(message, url);
      discard(message);
      const next = checkedUrl(location, url);
      const isUpgrade = next.origin === url.origin.replace(/^http:/, "https:");
      if (next.origin !== url.origin && !isUpgrade) headers = { accept: headers.accept ?? "*/*" };
      url = next;
    }
    throw new SourceFailure(`${shownUrl(first)} redirects more than ${MOST_REDIRECTS} times.`);
  };
}
