import { expect, type Locator, type Page } from "@playwright/test";

export class ValuesPane {
  readonly root: Locator;
  readonly editor: Locator;
  readonly effect: Locator;
  readonly search: Locator;
  readonly #page: Page;

  constructor(page: Page) {
    this.#page = page;
    this.root = page.getByRole("region", { name: "Values", exact: true });
    this.editor = this.root.getByRole("textbox", { name: "Values file" });
    this.search = this.root.getByRole("searchbox", { name: "Search values", exact: true });
    this.effect = this.root.getByRole("group", { name: "Effect" });
  }

  tab(name: "Form" | "YAML"): Locator {
    return this.root.getByRole("tab", { name });
  }

  control(path: string): Locator {
    return this.root.locator(`[name="${path}"]`);
  }

  /** Searches for a value, since the form draws only those in view. */
  async field(path: string): Promise<Locator> {
    const tab = this.tab("Form");
    if ((await tab.getAttribute("aria-selected")) !== "true") await tab.click();
    await this.search.fill(path);
    return this.control(path);
  }

  async set(path: string, value: string | boolean): Promise<void> {
    const field = await this.field(path);
    await (typeof value === "boolean" ? field.setChecked(value) : field.fill(value));
  }

  /** Runs an item of a row's menu. */
  async act(path: string, action: string): Promise<void> {
    await this.root.getByLabel(`Actions for ${path}`, { exact: true }).click();
    await this.#page.getByRole("menuitem", { name: action, exact: true }).click();
  }

  /** Pastes, since the editor would indent what is typed. */
  async replaceYaml(text: string): Promise<void> {
    await this.tab("YAML").click();
    await this.root.locator(".monaco-editor").first().click();
    await expect(this.editor).toBeFocused();
    await this.#page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.#page.keyboard.press("ControlOrMeta+a");
    await this.#page.keyboard.press("ControlOrMeta+v");
  }

  async addFile(name: string, content: string | Uint8Array): Promise<void> {
    const chooser = this.#page.waitForEvent("filechooser");
    await this.root.getByRole("button", { name: /^Editing / }).click();
    await this.#page.getByRole("menuitem", { name: "Add a file from disk" }).click();
    await (await chooser).setFiles({ name, mimeType: "application/yaml", buffer: Buffer.from(content) });
  }
}
