import { memo, useEffect, useLayoutEffect, useRef } from "react";
import type { Diagnostic } from "../../core/diagnostic.ts";
import type { Named, Outline } from "../../engine/editing.ts";
import { useOutput } from "../../state/output/output.ts";
import { useTheme } from "../../state/theme.ts";
import { useView } from "../../state/view.ts";
import { createEditor, editor, MarkerSeverity, Range } from "../../ui/monaco/monaco.ts";
import { applyEditorTheme } from "../../ui/monaco/theme.ts";
import { assist } from "./assistance.ts";
import { bindToFile } from "./binding.ts";
import styles from "./Files.module.css";
import "./grammars.ts";
import { useFileStudy, useLinkedLine } from "./inquiries.ts";
import type { languageOf } from "./syntax.ts";

interface FileEditorProps {
  file: string;
  language: ReturnType<typeof languageOf>;
  /** Of a file that cannot be changed. */
  fixedText?: string;
  outline: Outline | undefined;
  onFindUses: (named: Named) => void;
}

/** Where each file was left. */
const viewStates = new Map<string, editor.ICodeEditorViewState | null>();

/** A fault inside a named template is also marked at the calls that led to it. */
function markersFor(model: editor.ITextModel, file: string, diagnostics: readonly Diagnostic[]): editor.IMarkerData[] {
  return diagnostics.flatMap(({ location, callChain = [], message, severity }) => {
    const place = [location, ...callChain.map((call) => call.location)].find(
      (each) => each?.file === file && each.layer === undefined,
    );
    if (!place) return [];
    const line = Math.min(place.line ?? 1, model.getLineCount());
    const [start, end] = [Math.max(1, model.getLineFirstNonWhitespaceColumn(line)), model.getLineMaxColumn(line)];
    return {
      startLineNumber: line,
      startColumn: place.column !== undefined && place.column < end ? place.column : start,
      endLineNumber: line,
      endColumn: end,
      message,
      severity: severity === "error" ? MarkerSeverity.Error : MarkerSeverity.Warning,
    };
  });
}

/** Its `key` must be the file. */
export const FileEditor = memo(function FileEditor({
  file,
  language,
  fixedText,
  outline,
  onFindUses,
}: FileEditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<editor.IStandaloneCodeEditor>(undefined);
  const dimmed = useRef<editor.IEditorDecorationsCollection>(undefined);
  const theme = useTheme();
  const diagnostics = useOutput((state) => state.diagnostics);
  const target = useView((state) => state.fileTarget);
  const { study, isCurrent } = useFileStudy(file);
  const fromOutput = useLinkedLine((linked) => (linked.by === "output" ? linked : undefined));

  useLayoutEffect(() => applyEditorTheme(theme), [theme]);

  useLayoutEffect(() => {
    const model = editor.createModel(fixedText ?? "", language);
    model.updateOptions({ bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false } });
    const created = createEditor(parent.current!, {
      model,
      ariaLabel: "Chart file",
      readOnly: fixedText !== undefined,
      quickSuggestions: { other: "on", strings: "on", comments: "off" },
      wordBasedSuggestions: "off",
      acceptSuggestionOnEnter: "smart",
      suggest: { showIcons: false, insertMode: "replace" },
      lightbulb: { enabled: editor.ShowLightbulbIconMode.Off },
    });
    const unbind = fixedText === undefined ? bindToFile(created, file) : undefined;
    created.restoreViewState(viewStates.get(file) ?? null);
    created.onDidChangeCursorPosition(({ position: { lineNumber: line } }) => {
      const linked = useLinkedLine.getState();
      if (linked.line !== line || linked.by !== "template") useLinkedLine.setState({ line, by: "template" });
    });
    view.current = created;
    dimmed.current = created.createDecorationsCollection();
    return () => {
      viewStates.set(file, created.saveViewState());
      useLinkedLine.setState({}, true);
      unbind?.();
      created.dispose();
      model.dispose();
    };
  }, [file, language, fixedText]);

  useEffect(() => {
    if (language !== "go-template" && language !== "jinja") return undefined;
    return assist({ view: view.current!, file, language, outline, onFindUses });
  }, [file, language, fixedText, outline, onFindUses]);

  useEffect(() => {
    const model = view.current!.getModel()!;
    editor.setModelMarkers(model, "chartroom", markersFor(model, file, diagnostics));
  }, [file, diagnostics]);

  // Meanwhile the editor moves the earlier ones along with the text.
  useEffect(() => {
    if (!isCurrent) return;
    dimmed.current!.set(
      (study?.untaken ?? []).map(({ start, end }) => ({
        range: new Range(start.line, start.column, end.line, end.column),
        options: {
          inlineClassName: styles.untaken,
          stickiness: editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
        },
      })),
    );
  }, [study, isCurrent]);

  useEffect(() => {
    const line = fromOutput?.line;
    if (line === undefined) return undefined;
    view.current!.revealLineInCenterIfOutsideViewport(line);
    const marked = view.current!.createDecorationsCollection([
      { range: new Range(line, 1, line, 1), options: { isWholeLine: true, className: styles.linked } },
    ]);
    return () => marked.clear();
  }, [fromOutput]);

  useEffect(() => {
    if (target?.file !== file) return undefined;
    // The pane may be showing this tab meanwhile, or a dialog giving back the focus.
    const wait = setTimeout(() => {
      if (target.line !== undefined) {
        const position = { lineNumber: target.line, column: target.column ?? 1 };
        view.current!.setPosition(position);
        view.current!.revealPositionInCenterIfOutsideViewport(position);
      }
      view.current!.focus();
      useView.setState({ fileTarget: undefined });
    }, 50);
    return () => clearTimeout(wait);
  }, [target, file]);

  return <div ref={parent} className={styles.editor} />;
});
