import type { App } from "./app.ts";

export const pasteBox = ({ page }: App) => page.getByRole("textbox", { name: "Paste a template or manifest" });

export async function paste(app: App, text: string): Promise<void> {
  await pasteBox(app).fill(text);
  await app.button("Open pasted text").click();
}
