declare const document: { ariaNotify?: (text: string) => void };

/** Tells a screen reader of something that sighted users simply see. */
export const announce = (text: string): void => document.ariaNotify?.(text);
