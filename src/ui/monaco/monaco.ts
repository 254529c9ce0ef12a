// Only the features that we use. Import this module lazily: it is most of a megabyte.
import "monaco-editor/editor/contrib/suggest/browser/suggestController";
import "monaco-editor/features/clipboard/register";
import "monaco-editor/features/codeAction/register";
import "monaco-editor/features/codicon/register";
import "monaco-editor/features/comment/register";
import "monaco-editor/features/find/register";
import "monaco-editor/features/folding/register";
import "monaco-editor/features/gotoError/register";
import "monaco-editor/features/hover/register";
import "monaco-editor/features/linesOperations/register";
import "monaco-editor/features/multicursor/register";
import "monaco-editor/features/placeholderText/register";
import "monaco-editor/features/toggleTabFocusMode/register";
import "monaco-editor/features/wordOperations/register";
import "monaco-editor/languages/definitions/yaml/register";
import { editor } from "monaco-editor/editor";
// oxlint-disable-next-line import/default -- Vite supplies it
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import { token } from "./theme.ts";

export { editor, KeyCode, KeyMod, languages, MarkerSeverity, Range } from "monaco-editor/editor";

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

/** An editor that fills `parent` and looks like the rest of the page. */
export function createEditor(
  parent: HTMLElement,
  options: editor.IStandaloneEditorConstructionOptions,
): editor.IStandaloneCodeEditor {
  const fontFamily = token("--font-mono");
  const fontSize = Number.parseFloat(token("--text-code"));
  // Monaco measures its font once, perhaps before that has loaded.
  void document.fonts.load(`${fontSize}px ${fontFamily}`).then(editor.remeasureFonts);
  return editor.create(parent, {
    fontFamily,
    fontSize,
    lineHeight: 20,
    automaticLayout: true,
    editContext: false,
    fixedOverflowWidgets: true,
    minimap: { enabled: false },

    lineNumbersMinChars: 4,
    lineDecorationsWidth: 4,
    overviewRulerBorder: false,
    hideCursorInOverviewRuler: true,
    renderLineHighlightOnlyWhenFocus: true,
    scrollBeyondLastLine: false,
    scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
    padding: { top: 10, bottom: 40 },
    tabSize: 2,
    ...options,
  });
}
