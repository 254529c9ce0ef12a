import type { Diagnostic, Location } from "../../core/diagnostic.ts";
import { pathName } from "../../fields/path.ts";
import { editor, MarkerSeverity, Range } from "../../ui/monaco/monaco.ts";
import { keyFinder } from "./key-place.ts";

function restOfLine(model: editor.ITextModel, location: Location): Range {
  const line = Math.min(location.line ?? 1, model.getLineCount());
  const endColumn = model.getLineMaxColumn(line);
  const column = location.column ?? endColumn;
  return new Range(line, column < endColumn ? column : model.getLineFirstNonWhitespaceColumn(line), line, endColumn);
}

/** Underlines each diagnostic that points into `layer`, or that blames a value at or below one of its keys. */
export function showMarkers(model: editor.ITextModel, diagnostics: readonly Diagnostic[], layer: number): void {
  const findKey = keyFinder(model.getValue());
  const markers = diagnostics.flatMap(({ location, valuePath = [], message, severity }): editor.IMarkerData[] => {
    const marker = ({ startLineNumber, startColumn, endLineNumber, endColumn }: Range, text: string) => [
      {
        startLineNumber,
        startColumn,
        endLineNumber,
        endColumn,
        message: text,
        severity: severity === "error" ? MarkerSeverity.Error : MarkerSeverity.Warning,
      },
    ];
    if (location?.layer === layer) return marker(restOfLine(model, location), message);
    const key = location?.layer === undefined ? findKey(valuePath) : undefined;
    if (!key) return [];
    const range = Range.fromPositions(model.getPositionAt(key.start), model.getPositionAt(key.end));
    return marker(range, key.depth < valuePath.length ? `${pathName(valuePath)}: ${message}` : message);
  });
  editor.setModelMarkers(model, "chartroom", markers);
}
