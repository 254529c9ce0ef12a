import { Redo2, TriangleAlert, Undo2 } from "lucide-react";
import { lazy, Suspense, useEffect, useState } from "react";
import { FieldEffect } from "../features/explain/FieldEffect.tsx";
import { SaveButton } from "../features/export/SaveButton.tsx";
import { ValuesForm } from "../features/form/ValuesForm.tsx";
import { LayerMenu } from "../features/open/LayerMenu.tsx";
import { ReductionOffer } from "../features/profiles/ReductionOffer.tsx";
import { SharedNote } from "../features/profiles/SharedNote.tsx";
import { useFieldTreeQuery } from "../state/chart.ts";
import { useLayers } from "../state/layers.ts";
import { useReveal } from "../state/reveal.ts";
import { useView } from "../state/view.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { EmptyState, Loading } from "../ui/EmptyState.tsx";
import { shortcut } from "../ui/shortcuts.ts";
import { Tabs } from "../ui/Tabs.tsx";
import { PaneBoundary } from "./PaneBoundary.tsx";
import { useShortcuts } from "./shortcuts.ts";

const ValuesEditor = lazy(() => import("../features/editor/ValuesEditor.tsx"));

function Form() {
  const { error, refetch } = useFieldTreeQuery();
  if (!error) return <ValuesForm Effect={FieldEffect} />;
  const retry = <Button onClick={() => void refetch()}>Try again</Button>;
  return (
    <EmptyState icon={TriangleAlert} title="The form could not be built" action={retry}>
      The reader of the chart’s values was stopped because {error.message}. The YAML tab still works.
    </EmptyState>
  );
}

function HistoryButtons() {
  const canUndo = useLayers((state) => state.canUndo);
  const canRedo = useLayers((state) => state.canRedo);
  const undo = useLayers((state) => state.undo);
  const redo = useLayers((state) => state.redo);
  return (
    <>
      <IconButton icon={Undo2} label="Undo" shortcut={shortcut("Z")} disabled={!canUndo} onClick={undo} />
      <IconButton
        icon={Redo2}
        label="Redo"
        shortcut={shortcut("Z", { shift: true })}
        disabled={!canRedo}
        onClick={redo}
      />
    </>
  );
}

export function ValuesPane() {
  const tab = useView((view) => view.valuesTab);
  const [editorWanted, setEditorWanted] = useState(false);
  if (tab === "yaml" && !editorWanted) setEditorWanted(true);
  useShortcuts();

  useEffect(
    () =>
      useReveal.subscribe(({ target }) => {
        if (!target) return;
        if ("layer" in target) useLayers.getState().select(target.layer);
        useView.setState({ valuesTab: "layer" in target ? "yaml" : "form" });
      }),
    [],
  );

  const form = (
    <PaneBoundary>
      <Form />
    </PaneBoundary>
  );
  const editor = (
    <PaneBoundary>
      <Suspense fallback={<Loading>Loading the editor…</Loading>}>
        <ValuesEditor />
      </Suspense>
    </PaneBoundary>
  );
  return (
    <Tabs
      label="Values"
      value={tab}
      onChange={(valuesTab) => useView.setState({ valuesTab })}
      tabs={[
        { id: "form", label: "Form", content: form, keepMounted: true },
        { id: "yaml", label: "YAML", content: editor, keepMounted: editorWanted },
      ]}
      banner={
        <>
          <SharedNote />
          <ReductionOffer />
        </>
      }
      actions={
        <>
          <LayerMenu />
          <HistoryButtons />
          <SaveButton />
        </>
      }
    />
  );
}
