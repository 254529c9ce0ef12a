import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Browser, chromium } from "@playwright/test";
import sirv from "sirv";
import { App } from "../e2e/pages/app.ts";
import { APP_FOLDER } from "../e2e/support/environment.ts";
import { chromiumPath } from "../scripts/chromium.ts";

export interface BuiltApp {
  browser: Browser;
  /** Opens the start page in a fresh profile. `onScript` gets each script that the page and its workers load. */
  visit(onScript?: (path: string) => void): Promise<App>;
}

/** Serves the built app on loopback for as long as `job` runs. */
export async function withBuiltApp(job: (built: BuiltApp) => Promise<void>): Promise<void> {
  const serve = sirv(APP_FOLDER, { dev: true });
  let listener: ((path: string) => void) | undefined;
  const server = createServer((request, response) => {
    if (request.url?.endsWith(".js")) listener?.(request.url);
    serve(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({ executablePath: chromiumPath("full") });
  try {
    await job({
      browser,
      async visit(onScript) {
        listener = onScript;
        const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
        // The TypeScript loader wraps named functions in a helper, also those that are sent to the page.
        await page.addInitScript("globalThis.__name = (named) => named");
        await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`, { waitUntil: "networkidle" });
        // A first visit stores the app for offline use, which would run beside the timings.
        if (!onScript) await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
        return new App(page);
      },
    });
  } finally {
    await browser.close();
    server.close();
  }
}
