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

export async function copyText(what: string, text: Promise<string> | string): Promise<void> {
  try {
    const ready = await text;
    await navigator.clipboard.writeText(ready);
    notify("success", `Copied ${what}`);
  } catch (error) {
    notify("danger", `Nothing was copied. ${messageOf(error)}`);
  }
}
