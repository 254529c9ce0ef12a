import { editor } from "monaco-editor/editor";

export const token = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** Monaco needs six digits, and the bundler shortens `#ffffff`. */
const colour = (name: string): string => token(name).replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3");

const SYNTAX = {
  "": "--text",
  type: "--syntax-key",
  string: "--syntax-string",
  "string.yaml": "--syntax-string",
  number: "--syntax-literal",
  "number.hex": "--syntax-literal",
  keyword: "--syntax-literal",
  namespace: "--syntax-literal",
  tag: "--syntax-literal",
  variable: "--accent-text",
  function: "--text",
  comment: "--syntax-comment",
  operators: "--text-faint",
  delimiter: "--text-faint",
};

const SURFACES = {
  focusBorder: "--accent",
  "editor.background": "--surface",
  "editor.foreground": "--text",
  "editor.lineHighlightBackground": "--surface-sunken",
  "editor.lineHighlightBorder": "--surface-sunken",
  "editor.placeholder.foreground": "--text-faint",
  "editorCursor.foreground": "--accent-text",
  "editorError.foreground": "--danger",
  "editorWarning.foreground": "--warning",
  "editorIndentGuide.background1": "--border",
  "editorIndentGuide.activeBackground1": "--border-strong",
  "editorLineNumber.foreground": "--text-faint",
  "editorLineNumber.dimmedForeground": "--text-faint",
  "editorLineNumber.activeForeground": "--text",
  "editorWidget.background": "--surface-raised",
  "editorWidget.border": "--border-strong",
  "editorHoverWidget.background": "--surface-raised",
  "editorHoverWidget.border": "--border-strong",
  "editorSuggestWidget.foreground": "--text",
  "editorSuggestWidget.highlightForeground": "--accent-text",
  "editorSuggestWidget.focusHighlightForeground": "--accent-text",
  "editorSuggestWidget.selectedForeground": "--text",
  "menu.background": "--surface-raised",
  "menu.foreground": "--text",
  "list.hoverBackground": "--surface-hover",
  "editorLightBulb.foreground": "--warning",
  "input.background": "--surface",
  "input.border": "--border-strong",
};

/** Colours every editor with the page's current tokens. */
export function applyEditorTheme(theme: "light" | "dark"): void {
  editor.defineTheme("chartroom", {
    base: theme === "dark" ? "vs-dark" : "vs",
    inherit: true,
    rules: Object.entries(SYNTAX).map(([scope, name]) => ({ token: scope, foreground: colour(name) })),
    colors: {
      ...Object.fromEntries(Object.entries(SURFACES).map(([part, name]) => [part, colour(name)])),
      "editor.selectionBackground": `${colour("--accent")}47`,
      "editorSuggestWidget.selectedBackground": `${colour("--accent")}24`,
      "editor.inactiveSelectionBackground": `${colour("--accent")}24`,
    },
  });
  editor.setTheme("chartroom");
}
