// Takes the README's screenshot from the built app: npm run screenshot
import { writeFileSync } from "node:fs";
import upng from "@pdf-lib/upng";
import { chromium, expect } from "@playwright/test";
import { App } from "../e2e/pages/app.ts";
import { APP_ADDRESS } from "../e2e/support/environment.ts";
import startStaticHost from "../e2e/support/static-host.ts";
import { CHROMIUM_FLAGS, chromiumPath } from "./chromium.ts";

// A CommonJS module that was compiled from an ES one.
const { default: UPNG } = upng as unknown as { default: typeof upng };

/** A palette takes less than half the bytes, and looks the same. */
const COLOURS = 256;

const stopHost = await startStaticHost();
const browser = await chromium.launch({ executablePath: chromiumPath(), args: CHROMIUM_FLAGS });
try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 800 }, reducedMotion: "reduce" });
  await page.goto(APP_ADDRESS);
  const app = new App(page);
  await app.openExample("Web service");
  await app.values.set("image.tag", "1.28.0");
  await app.values.set("replicaCount", "3");
  await app.values.root.getByRole("searchbox").clear();
  await app.values.control("replicaCount").focus();
  const added = await app.output.diffLines("added");
  await added.filter({ hasText: "replicas: 3" }).click();
  await expect(app.why.list("Conditions")).toBeVisible();
  await expect(app.output.root.getByRole("region", { name: "Verdict" })).toContainText("restart");
  await page.mouse.move(0, 0);
  const image = UPNG.decode(new Uint8Array(await page.screenshot()).buffer);
  const small = UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, COLOURS);
  writeFileSync("docs/screenshot.png", new Uint8Array(small));
} finally {
  await browser.close();
  stopHost();
}
