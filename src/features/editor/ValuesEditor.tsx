import { useEffect, useLayoutEffect, useRef } from "react";
import { useLayers } from "../../state/values/layers.ts";
import { useProblems } from "../../state/output/problems.ts";
import { useReveal } from "../../state/values/reveal.ts";
import { useTheme } from "../../state/theme.ts";
import { useView } from "../../state/view.ts";
import { createEditor, editor } from "../../ui/monaco/monaco.ts";
import { applyEditorTheme } from "../../ui/monaco/theme.ts";
import { ASSISTANCE_OPTIONS, useAssistance } from "./assistance.ts";
import { bindToLayers } from "./binding.ts";
import { showMarkers } from "./markers.ts";
import { offerFixes } from "./quick-fixes.ts";
import styles from "./ValuesEditor.module.css";

/** The text of the active layer. */
export default function ValuesEditor() {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<editor.IStandaloneCodeEditor>(undefined);
  const theme = useTheme();
  const diagnostics = useProblems();
  const active = useLayers((state) => state.active);
  const isInSight = useView(({ valuesTab }) => valuesTab === "yaml");
  const { target, done } = useReveal();

  useLayoutEffect(() => applyEditorTheme(theme), [theme]);

  useLayoutEffect(() => {
    if (!parent.current) return undefined;
    const model = editor.createModel("", "yaml");
    model.updateOptions({ bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false } });
    const created = createEditor(parent.current, {
      ...ASSISTANCE_OPTIONS,
      model,
      ariaLabel: "Values file",
      placeholder: "Only what you change goes here",
    });
    const unbind = bindToLayers(created);
    view.current = created;
    return () => {
      unbind();
      created.dispose();
      model.dispose();
    };
  }, []);

  useAssistance(view);

  useEffect(() => {
    const model = view.current?.getModel();
    if (!model || !isInSight) return undefined;
    showMarkers(model, diagnostics, active);
    return offerFixes(model, diagnostics, active);
  }, [diagnostics, active, isInSight]);

  useEffect(() => {
    if (!target || !("line" in target) || target.layer !== active) return undefined;
    // The pane is showing this tab meanwhile, and a hidden editor cannot take the focus.
    const frame = requestAnimationFrame(() => {
      const position = { lineNumber: target.line, column: target.column ?? 1 };
      view.current?.setPosition(position);
      view.current?.revealPositionInCenter(position);
      view.current?.focus();
      done();
    });
    return () => cancelAnimationFrame(frame);
  }, [target, active, done]);

  return <div ref={parent} className={styles.editor} />;
}
