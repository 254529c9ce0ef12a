// Keeps the app's own files, so that it works offline. It stores nothing else, and leaves every other request alone.
// The page's types are in force here, so those of a service worker are spelt out.
interface LifeEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent extends LifeEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: { scope: string; installing: object | null };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: LifeEvent) => void): void;
  addEventListener(type: "fetch", listener: (event: FetchEvent) => void): void;
};

/** Filled in by the build. */
declare const BUILD: { version: string; files: string[] };

const { version, files } = BUILD;
const { scope } = self.registration;
/** An origin may host several copies of the app. */
const FAMILY = `chartroom ${scope} `;
const CACHE = FAMILY + version;

/** Its name changes with its content. */
const isHashed = (path: string): boolean => path.startsWith("assets/");

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  // One at a time, which leaves the connection to the page.
  for (const path of files) {
    const earlier = isHashed(path) && (await caches.match(path));
    await (earlier ? cache.put(path, earlier) : cache.add(new Request(path, { cache: "no-cache" })));
  }
  await self.skipWaiting();
}

/**
 * An open tab may still ask for a file of the release that it started with, which its host no longer has. So each tab
 * holds a lock that is named after its script.
 */
async function dropOldReleases(): Promise<void> {
  if (self.registration.installing) return;
  const { held = [] } = await navigator.locks.query();
  for (const name of await caches.keys()) {
    if (!name.startsWith(FAMILY) || name === CACHE) continue;
    const scripts = await Promise.all(held.map((lock) => kept(lock.name!, name)));
    if (!scripts.some(Boolean)) await caches.delete(name);
  }
}

/** A static host may answer `Vary: Origin`, and only some of the page's requests send one. */
const kept = (path: string, cacheName?: string) => caches.match(path, { cacheName, ignoreVary: true });

/** A network that is there in name only must not hold the page up for longer. */
const PATIENCE_MILLISECONDS = 4000;

/** The host comes first, so that a reload gives the release that it serves. */
async function newest(request: Request, path: string): Promise<Response> {
  const asked = fetch(request).catch(() => Response.error());
  const response = await Promise.race([
    asked,
    new Promise<void>((resume) => setTimeout(resume, PATIENCE_MILLISECONDS)),
  ]);
  if (response && response.type !== "error" && response.status < 500) return response;
  return (await kept(path, CACHE)) ?? asked;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url
    .slice(scope.length)
    .replace(/[?#].*/s, "")
    .replace(/^index\.html$|^$/, "./");
  if (isHashed(path)) event.respondWith(kept(path).then((response) => response ?? fetch(request)));
  else if (files.includes(path)) event.respondWith(newest(request, path));
  if (request.mode === "navigate" && path === "./") event.waitUntil(dropOldReleases());
});

export {};
