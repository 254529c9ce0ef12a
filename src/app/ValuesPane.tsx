import { Redo2, TriangleAlert, Undo2 } from "lucide-react";
import { memo, useEffect, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { FieldEffect } from "../features/explain/FieldEffect.tsx";
import { ChartActions } from "../features/authoring/ChartActions.tsx";
import { SaveButton } from "../features/export/SaveButton.tsx";
import { ValuesForm } from "../features/form/ValuesForm.tsx";
import { LayerMenu } from "../features/open/LayerMenu.tsx";
import { ReductionOffer } from "../features/profiles/ReductionOffer.tsx";
import { SharedNote } from "../features/profiles/SharedNote.tsx";
import { redoFiles, undoFiles, useChartFiles } from "../state/chart/chart-files.ts";
import { useChartEdits, useFieldTreeQuery } from "../state/chart/chart.ts";
import { useConventions } from "../state/chart/conventions.ts";
import { useLayers } from "../state/values/layers.ts";
import { useReveal } from "../state/values/reveal.ts";
import { showValuesTab, useView } from "../state/view.ts";
import { Badge } from "../ui/Badge.tsx";
import { Button, IconButton } from "../ui/Button.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { useAfterOutput } from "../ui/later.ts";
import { lazyView } from "../ui/lazy.tsx";
import { shortcut } from "../ui/shortcuts.ts";
import { Tabs } from "../ui/Tabs.tsx";
import { PaneBoundary } from "./PaneBoundary.tsx";

const ValuesEditor = lazyView(() => import("../features/editor/ValuesEditor.tsx"), "Loading the editor…");
const FilesTab = lazyView(() => import("../features/files/FilesTab.tsx"), "Loading the editor…");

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

interface History {
  canUndo: boolean;
  canRedo: boolean;
  undo: () => void;
  redo: () => void;
}

const HistoryButtons = memo(function HistoryButtons({ canUndo, canRedo, undo, redo }: History) {
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        command="Undo"
        shortcut={shortcut("Z")}
        disabled={!canUndo}
        onClick={undo}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        command="Redo"
        shortcut={shortcut("Z", { shift: true })}
        disabled={!canRedo}
        onClick={redo}
      />
    </>
  );
});

function ValuesHistory() {
  const history = useLayers(useShallow(({ canUndo, canRedo, undo, redo }) => ({ canUndo, canRedo, undo, redo })));
  const late = useAfterOutput(history);
  // A button that disables itself needs the other at once, to hand it the focus.
  const isTyping = useLayers(({ run }) => run !== undefined);
  return <HistoryButtons {...(isTyping ? late : history)} />;
}

function ValuesActions() {
  return (
    <>
      <LayerMenu />
      <ValuesHistory />
      <SaveButton />
    </>
  );
}

function FilesActions() {
  const canUndo = useChartFiles(({ past }) => past.length > 0);
  const canRedo = useChartFiles(({ future }) => future.length > 0);
  return (
    <>
      <ChartActions />
      <HistoryButtons canUndo={canUndo} canRedo={canRedo} undo={undoFiles} redo={redoFiles} />
    </>
  );
}

function EditCount() {
  const count = useChartEdits(({ edits }) => edits.size);
  return count > 0 && <Badge tone="accent">{count}</Badge>;
}

const FILES_TAB = {
  id: "files",
  label: "Files",
  badge: <EditCount />,
  content: (
    <PaneBoundary>
      <FilesTab />
    </PaneBoundary>
  ),
} as const;

export function ValuesPane() {
  // Where a layer replaces all, it is the one file that there is to edit.
  const hasFiles = useConventions().merging !== "whole";
  const tab = useView((view) => view.valuesTab);
  const [editorWanted, setEditorWanted] = useState(false);
  if (tab === "yaml" && !editorWanted) setEditorWanted(true);

  useEffect(
    () =>
      useReveal.subscribe(({ target }) => {
        if (!target) return;
        if ("layer" in target) useLayers.getState().select(target.layer);
        showValuesTab("layer" in target ? "yaml" : "form");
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
      <ValuesEditor />
    </PaneBoundary>
  );
  return (
    <Tabs
      label="Values"
      value={tab}
      onChange={showValuesTab}
      tabs={[
        { id: "form", label: "Form", content: form, keepMounted: true },
        { id: "yaml", label: "YAML", content: editor, keepMounted: editorWanted },
        ...(hasFiles ? [FILES_TAB] : []),
      ]}
      banner={
        <>
          <SharedNote />
          <ReductionOffer />
        </>
      }
      actions={tab === "files" ? <FilesActions /> : <ValuesActions />}
    />
  );
}
