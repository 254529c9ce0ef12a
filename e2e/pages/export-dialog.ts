import { readFile } from "node:fs/promises";
import type { Locator } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import type { App } from "./app.ts";

export class ExportDialog {
  readonly root: Locator;
  readonly preview: Locator;
  readonly downloadButton: Locator;
  readonly #app: App;

  constructor(app: App) {
    this.#app = app;
    this.root = app.page.getByRole("dialog", { name: "Export" });
    this.preview = this.root.getByRole("region", { name: "Preview" });
    this.downloadButton = this.root.getByRole("button", { name: /^Download/ });
  }

  open(): Promise<void> {
    return this.#app.export("Command, Argo CD, Flux and more…");
  }

  /** A format, or one of its files. */
  choose(name: string): Promise<void> {
    return this.root.getByRole("radio", { name }).click();
  }

  async download(): Promise<Buffer> {
    const download = this.#app.page.waitForEvent("download");
    await this.downloadButton.click();
    return readFile(await (await download).path());
  }

  /** By their paths below the zip's folder. */
  async downloadFiles(): Promise<Record<string, string>> {
    const entries = Object.entries(unzipSync(await this.download()));
    return Object.fromEntries(entries.map(([path, bytes]) => [path.slice(path.indexOf("/") + 1), strFromU8(bytes)]));
  }
}
