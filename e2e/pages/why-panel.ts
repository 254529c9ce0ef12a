import type { Locator } from "@playwright/test";

export class WhyPanel {
  readonly root: Locator;
  readonly summary: Locator;
  readonly decoded: Locator;
  readonly source: Locator;
  /** The line of the chart's file that a link has led to. */
  readonly sourceLine: Locator;

  constructor(details: Locator) {
    this.root = details.getByRole("region", { name: "Explanation" });
    this.summary = details.getByRole("status", { name: "Summary" });
    this.decoded = details.getByRole("region", { name: "Decoded lines" });
    this.source = details.getByRole("region", { name: "Source", exact: true });
    this.sourceLine = this.source.locator("[aria-current]");
  }

  list(name: "Include chain" | "Values in the line" | "Conditions" | "Helpers" | "Choices"): Locator {
    return this.root.getByRole("list", { name });
  }

  link(name: string): Locator {
    return this.root.getByRole("button", { name, exact: true });
  }
}
