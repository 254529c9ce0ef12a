import { test as base, expect } from "@playwright/test";
import { App } from "../pages/app.ts";

/** Gives each test the start page, and fails it on an uncaught error, a policy violation or a foreign request. */
export const test = base.extend<{ app: App }>({
  app: async ({ page }, run) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(data:|(blob:)?http:\/\/127\.0\.0\.1:)/.test(request.url())) faults.push(request.url());
    });
    await page.goto("./");
    await run(new App(page));
    expect(faults.filter((fault) => !fault.includes(STAGED_CRASH))).toEqual([]);
  },
});

/** The message of an error that a test throws in the page on purpose. */
export const STAGED_CRASH = "staged crash";

export { expect };
