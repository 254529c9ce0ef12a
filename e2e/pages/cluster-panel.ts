import type { Locator, Page } from "@playwright/test";

export class ClusterPanel {
  readonly root: Locator;
  readonly lookups: Locator;
  readonly objects: Locator;
  readonly #page: Page;

  constructor(page: Page) {
    this.#page = page;
    this.root = page.getByRole("dialog", { name: "Pretend cluster" });
    this.lookups = this.root.getByRole("list", { name: "Lookups" });
    this.objects = this.root.getByRole("textbox", { name: "Existing objects" });
  }

  async open(): Promise<void> {
    await this.#page.getByRole("banner").getByRole("button", { name: "Cluster" }).click();
  }

  async close(): Promise<void> {
    await this.root.getByRole("button", { name: "Close" }).click();
  }

  apiVersion(name: string): Locator {
    return this.root.getByRole("switch", { name });
  }

  async addApiVersion(name: string): Promise<void> {
    await this.root.getByRole("textbox", { name: "Another API version" }).fill(name);
    await this.root.getByRole("button", { name: "Add" }).click();
  }

  async renderAs(operation: "Install" | "Upgrade"): Promise<void> {
    await this.root.getByRole("radio", { name: operation }).click();
  }
}
