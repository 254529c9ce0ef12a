const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** How to write a shortcut on the platform's command key. */
export const shortcut = (key: string, { shift = false } = {}): string =>
  isApple ? `${shift ? "⇧" : ""}⌘${key}` : `Ctrl+${shift ? "Shift+" : ""}${key}`;
