import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page } from "@playwright/test";
import { archiveOf, type Files } from "../support/charts.ts";
import { ClusterPanel } from "./cluster-panel.ts";
import { OutputPane } from "./output-pane.ts";
import { ValuesPane } from "./values-pane.ts";
import { WhyPanel } from "./why-panel.ts";

/** The start page, the header, and what appears over both. */
export class App {
  readonly page: Page;
  readonly values: ValuesPane;
  readonly output: OutputPane;
  readonly cluster: ClusterPanel;
  readonly title: Locator;
  readonly dialog: Locator;
  readonly notice: Locator;
  readonly details: Locator;
  readonly why: WhyPanel;

  constructor(page: Page) {
    this.page = page;
    this.values = new ValuesPane(page);
    this.output = new OutputPane(page);
    this.cluster = new ClusterPanel(page);
    this.title = page.locator("h1");
    this.dialog = page.getByRole("dialog");
    this.notice = page.getByRole("status", { name: "Notice" });
    this.details = page.getByRole("region", { name: "Details" });
    this.why = new WhyPanel(this.details);
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  setting(name: "Release name" | "Namespace" | "Kubernetes version"): Locator {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  /** Runs a command of the start page or, with a chart open, of the chart's menu. */
  async command(name: string): Promise<void> {
    await this.title.waitFor();
    const menu = this.title.getByRole("button");
    const hasChart = (await menu.count()) > 0;
    if (hasChart) await menu.click();
    await this.page.getByRole(hasChart ? "menuitem" : "button", { name }).click();
  }

  /** Runs the palette's first match. */
  async run(query: string): Promise<void> {
    await this.page.keyboard.press("ControlOrMeta+k");
    const palette = this.page.getByRole("dialog", { name: "Commands" });
    await palette.getByRole("combobox").fill(query);
    await this.page.keyboard.press("Enter");
    await expect(palette).toBeHidden();
  }

  async openExample(title: string): Promise<void> {
    await this.command(title);
    await expect(this.button("Export")).toBeVisible();
  }

  async pickFolder(folder: string): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.command("Open folder");
    await (await chooser).setFiles(folder);
  }

  async pickArchive(name: string, buffer: Buffer): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.command("Open .tgz");
    await (await chooser).setFiles({ name, mimeType: "application/gzip", buffer });
  }

  async openChart(files: Files): Promise<void> {
    await this.pickArchive("demo.tgz", await archiveOf(files));
  }

  /** Drags from the disk as a file manager does, which is the only way to drop a folder. */
  async drop(...files: string[]): Promise<void> {
    await this.title.waitFor();
    const session = await this.page.context().newCDPSession(this.page);
    const drag = { x: 400, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
    await session.send("Input.dispatchDragEvent", { type: "dragEnter", ...drag });
    await session.send("Input.dispatchDragEvent", { type: "dragOver", ...drag });
    await expect(this.page.getByText("Drop to open")).toBeVisible();
    await session.send("Input.dispatchDragEvent", { type: "drop", ...drag });
  }

  async choose(menu: string | RegExp, choice: string): Promise<void> {
    await this.page.getByRole("button", { name: menu }).click();
    await this.page.getByRole("menuitemradio", { name: choice }).click();
  }

  async export(item: string): Promise<void> {
    await this.button("Export").click();
    await this.page.getByRole("menuitem", { name: item, exact: true }).click();
  }

  async download(item: "Rendered YAML" | "Values file"): Promise<string> {
    return (await this.downloadBytes(item)).toString();
  }

  async downloadBytes(item: "Rendered YAML" | "Values file"): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await this.export(item);
    return readFile(await (await download).path());
  }

  async problems(): Promise<Locator> {
    await this.details.getByRole("tab", { name: "Problems" }).click();
    return this.details.getByRole("list", { name: "Problems" }).locator("> li");
  }
}
