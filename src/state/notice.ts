import { create } from "zustand";

interface Notice {
  tone: "success" | "info" | "danger";
  text: string;
  action?: { label: string; run: () => void };
}

/** A short message that blocks nothing. */
export const useNotice = create<{ notice?: Notice }>(() => ({}));

export const notify = (tone: Notice["tone"], text: string, action?: Notice["action"]): void =>
  useNotice.setState({ notice: { tone, text, action } });

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

async function writeToClipboard(text: Promise<Blob>): Promise<void> {
  if (!isSecureContext) throw new Error("Browsers allow that only to pages on HTTPS or on this machine.");
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
}

export async function copyText(what: string, text: Promise<string> | string): Promise<void> {
  try {
    // Safari takes only what is offered during the click, so the text goes in as a promise.
    const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
    await Promise.all([blob, writeToClipboard(blob)]);
    notify("success", `Copied ${what}`);
  } catch (error) {
    notify("danger", `Nothing was copied. ${messageOf(error)}`);
  }
}
