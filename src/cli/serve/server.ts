import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import sirv from "sirv";
import * as v from "valibot";
import { LIMITS } from "../../core/budget.ts";
import { Failure } from "../../core/diagnostic.ts";
import { PAGE_POLICY } from "../../sources/page-policy.ts";
import { RELAY_ROUTE } from "../../sources/relay-protocol.ts";
import {
  admissionFragment,
  CHANGES_ROUTE,
  CHART_ROUTE,
  encodeServed,
  SAVE_ROUTE,
  SAVE_CHART_ROUTE,
} from "../../sources/served-protocol.ts";
import type { Host } from "../host.ts";
import { Downloads } from "../network/downloads.ts";
import { nextChanges } from "./following.ts";
import { type Opening, readOpening, saveChartInOpening, saveInOpening } from "./opening.ts";
import { LOOPBACK } from "./port.ts";
import { relay } from "./relay.ts";

/** Where a later run of the command hands over what it was asked to open. */
export const HANDOVER_ROUTE = "/api/handover";

/** Two paths on the server that lead to the same page. */
export interface Entrance {
  /** It holds the token. */
  lasting: string;
  /** For the browser's command line, which every user of the machine can read for as long as the browser runs. */
  once: string;
}

const SECURITY_HEADERS = {
  // The page carries the policy too, but only a header binds its workers and forbids framing.
  "Content-Security-Policy": [...PAGE_POLICY, "frame-ancestors 'none'"].join("; "),
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  // With no-referrer, some browsers send `Origin: null` even to the page's own server.
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const newSecret = (): string => randomBytes(32).toString("base64url");

async function jsonBody(request: IncomingMessage): Promise<unknown> {
  if (!(Number(request.headers["content-length"]) <= LIMITS.stringBytes)) {
    throw new Refusal(413, "The request is too large, or does not state its size.");
  }
  return json(request).catch(() => {
    throw new Refusal(400, "The request is not JSON.");
  });
}

const versions = v.array(v.tuple([v.string(), v.string()]));
const textOrNone = v.nullable(v.string());

const SAVE = v.object({ id: v.string(), version: v.string(), text: v.string(), force: v.fallback(v.boolean(), false) });
const WRITES = v.array(v.object({ path: v.string(), version: textOrNone, base64: textOrNone }));
const VIEW = v.object({ files: v.nullable(versions), layers: versions, fault: textOrNone });

async function bodyAs<T>(schema: v.GenericSchema<unknown, T>, request: IncomingMessage, need: string): Promise<T> {
  const parsed = v.safeParse(schema, await jsonBody(request));
  if (!parsed.success) throw new Refusal(400, need);
  return parsed.output;
}

const sendJson = (response: ServerResponse, body: unknown): void =>
  void response.setHeader("Content-Type", "application/json").end(JSON.stringify(body));

function sendError(response: ServerResponse, error: Error): void {
  if (response.headersSent) return void response.destroy();
  const status = error instanceof Refusal ? error.status : error instanceof Failure ? 422 : 500;
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(error.message);
}

/** Serves the app to anyone on this machine, and each opening's files and the relay to whoever has its token. */
export class AppServer {
  /** Lets its holder open any path, so no page is ever given it. */
  readonly handoverKey = newSecret();
  readonly #openings = new Map<string, { opening: Opening; downloads: Downloads }>();
  readonly #host: Host;
  readonly #unusedEntrances = new Map<string, string>();
  readonly #serveApp: (request: IncomingMessage, response: ServerResponse) => void;
  readonly #http = createServer((request, response) => {
    this.#answer(request, response).catch((error: Error) => sendError(response, error));
  });

  constructor(host: Host) {
    this.#host = host;
    // `dev` looks files up at each request, so the app may be rebuilt under a running server.
    this.#serveApp = sirv(host.appFolder, {
      dev: true,
      etag: true,
      setHeaders(response, path) {
        // Their names change with their content, and each worker would ask again for every chunk.
        if (path.startsWith("/assets/")) response.setHeader("Cache-Control", "max-age=31536000, immutable");
      },
    });
  }

  /** Gives the port that it took. */
  async listen(port: number): Promise<number> {
    await once(this.#http.listen(port, LOOPBACK), "listening");
    return (this.#http.address() as AddressInfo).port;
  }

  close(): void {
    this.#http.close().closeAllConnections();
  }

  open(opening: Opening, downloads = new Downloads(this.#host, opening.access)): Entrance {
    const token = newSecret();
    const fragment = admissionFragment({ token, hasChart: opening.chart !== undefined, rest: opening.fragment });
    const entrance = { lasting: `/${fragment}`, once: `/api/enter/${newSecret()}` };
    this.#openings.set(token, { opening, downloads });
    this.#unusedEntrances.set(entrance.once, entrance.lasting);
    return entrance;
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value);
    const { host = "", origin, authorization } = request.headers;
    // A site can point its own name at this machine. The port is free to differ, as it does through a tunnel.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host)) throw new Refusal(403, `Open this page at ${LOOPBACK}.`);
    if (!request.url?.startsWith("/api/")) return this.#serveApp(request, response);

    response.setHeader("Cache-Control", "no-store");
    if (origin !== undefined && origin !== `http://${host}`) {
      throw new Refusal(403, "Only the page that the command served may reach its files.");
    }
    const page = this.#unusedEntrances.get(request.url);
    this.#unusedEntrances.delete(request.url);
    if (page) return void response.writeHead(303, { Location: page }).end();

    const secret = authorization?.replace(/^Bearer /, "") ?? "";
    const route = `${request.method} ${request.url}`;
    if (route === `POST ${HANDOVER_ROUTE}` && secret === this.handoverKey) {
      return void response.end(JSON.stringify(this.open((await jsonBody(request)) as Opening)));
    }

    const admitted = this.#openings.get(secret);
    if (!admitted) {
      throw new Refusal(401, "This page cannot reach the files. Open the address that the chartroom command printed.");
    }
    const { opening, downloads } = admitted;
    if (route.startsWith(`GET ${RELAY_ROUTE}?`)) {
      const url = new URLSearchParams(request.url.slice(RELAY_ROUTE.length)).get("url") ?? "";
      await relay(downloads.remote.fetch, url, request, response);
    } else if (route === `GET ${CHART_ROUTE}`) {
      const body = Buffer.concat(encodeServed(await readOpening(opening, downloads)));
      response.setHeader("Content-Type", "application/octet-stream").end(body);
    } else if (route === `POST ${SAVE_ROUTE}`) {
      const save = await bodyAs(SAVE, request, "A save needs an id, a version and a text.");
      sendJson(response, saveInOpening(opening, save));
    } else if (route === `POST ${SAVE_CHART_ROUTE}`) {
      const writes = await bodyAs(WRITES, request, "Each file needs a path, a version and its content.");
      sendJson(response, saveChartInOpening(opening, writes));
    } else if (route === `POST ${CHANGES_ROUTE}`) {
      const view = await bodyAs(VIEW, request, "Say which versions of the files the page has.");
      const abandoned = new AbortController();
      response.on("close", () => abandoned.abort());
      sendJson(response, await nextChanges(view, opening, downloads, abandoned.signal));
    } else throw new Refusal(404, "There is no such route.");
  }
}
