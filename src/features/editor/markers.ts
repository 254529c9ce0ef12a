import type { Diagnostic } from "../../core/diagnostic.ts";
import { editor, MarkerSeverity } from "../../ui/monaco/monaco.ts";

/** Underlines the line of each diagnostic that points into `layer`. */
export function showMarkers(model: editor.ITextModel, diagnostics: readonly Diagnostic[], layer: number): void {
  const markers = diagnostics.flatMap(({ location, message, severity }) => {
    if (location?.layer !== layer) return [];
    const line = Math.min(location.line ?? 1, model.getLineCount());
    const endColumn = model.getLineMaxColumn(line);
    const column = location.column ?? endColumn;
    return {
      message,
      severity: severity === "error" ? MarkerSeverity.Error : MarkerSeverity.Warning,
      startLineNumber: line,
      startColumn: column < endColumn ? column : model.getLineFirstNonWhitespaceColumn(line),
      endLineNumber: line,
      endColumn,
    };
  });
  editor.setModelMarkers(model, "chartroom", markers);
}
