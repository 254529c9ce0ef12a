import type { Locator, Page } from "@playwright/test";

export class WorkloadsTab {
  readonly root: Locator;
  readonly filter: Locator;
  readonly glance: Locator;
  readonly map: Locator;
  /** That of the fact which was clicked. */
  readonly popover: Locator;

  constructor(page: Page) {
    this.root = page.getByRole("region", { name: "Output" });
    this.filter = this.root.getByRole("searchbox", { name: "Filter workloads" });
    this.glance = this.root.getByRole("region", { name: "Totals at a glance" });
    this.map = this.root.getByRole("region", { name: "Map", exact: true });
    this.popover = page.getByRole("dialog");
  }

  async show(view: "Cards" | "Map" | "Totals"): Promise<void> {
    await this.root.getByRole("radio", { name: view }).click();
  }

  node(name: string | RegExp): Locator {
    return this.map.getByTitle(name);
  }

  async section(card: Locator, title: string): Promise<Locator> {
    await card.getByRole("button", { name: new RegExp(`^${title}`) }).click();
    return card.getByRole("region", { name: title });
  }

  /** Types over a fact, and does not yet apply that. */
  async retype(fact: Locator, text: string): Promise<void> {
    await fact.click();
    await this.popover.getByRole("textbox").fill(text);
  }

  async edit(fact: Locator, text: string): Promise<void> {
    await this.retype(fact, text);
    await this.popover.getByRole("textbox").press("Enter");
    await this.popover.waitFor({ state: "detached" });
  }
}
