import { test as base, type BrowserContext, expect } from "@playwright/test";
import { App } from "../pages/app.ts";

/** Makes a loopback server of the test's own answer for a host name, with the same path and query. */
type MockHost = (host: string, origin: string) => void;

/** Origins on loopback, by the host that they answer for. */
type Mocks = ReadonlyMap<string, string>;

/** The message of an error that a test throws in the page on purpose. */
export const STAGED_CRASH = "staged crash";

const leavesLoopback = ({ protocol, hostname }: URL): boolean =>
  /^https?:$/.test(protocol) && hostname !== "127.0.0.1" && hostname !== "localhost";

/** No request of the context's leaves loopback, since no other host resolves. One that tries is a fault, as is an uncaught error or a policy violation. */
function watch(context: BrowserContext, mocks: Mocks, faults: string[]): void {
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (leavesLoopback(url) && !mocks.has(url.host)) faults.push(`A request left loopback: ${url.href}`);
  });
}

/** Only for tests that have mocks: routing slows every request, and turns the caches off. */
async function routeTo(mocks: Mocks, context: BrowserContext): Promise<void> {
  await context.route(leavesLoopback, async (route) => {
    const { host, pathname, search } = new URL(route.request().url());
    const origin = mocks.get(host);
    const response =
      origin && (await route.fetch({ url: origin + pathname + search, maxRedirects: 0 }).catch(() => undefined));
    // The page may have cancelled the request or closed meanwhile.
    await (response ? route.fulfill({ response }) : route.abort()).catch(() => undefined);
  });
}

interface Fixtures {
  faults: string[];
  mocks: Map<string, string>;
  mockHost: MockHost;
  /** The start page. */
  app: App;
  /** Opens an address in a browser that has never seen the app. */
  freshBrowser: (address: string) => Promise<App>;
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from the pattern.
  mocks: ({}, run) => run(new Map()),
  mockHost: async ({ context, mocks }, run) => {
    await routeTo(mocks, context);
    await run((host, origin) => void mocks.set(host, origin));
  },
  faults: [
    async ({ context, mocks }, run) => {
      const faults: string[] = [];
      watch(context, mocks, faults);
      await run(faults);
      expect(faults.filter((fault) => !fault.includes(STAGED_CRASH))).toEqual([]);
    },
    { auto: true },
  ],
  app: async ({ page }, run) => {
    await page.goto("./");
    await run(new App(page));
  },
  freshBrowser: async ({ browser, mocks, faults }, run) => {
    const contexts: BrowserContext[] = [];
    await run(async (address) => {
      const context = await browser.newContext();
      contexts.push(context);
      watch(context, mocks, faults);
      if (mocks.size > 0) await routeTo(mocks, context);
      const page = await context.newPage();
      await page.goto(address);
      return new App(page);
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

export { expect };
