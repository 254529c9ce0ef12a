import { lazy, Suspense, type ComponentType } from "react";
import { isTemplate } from "../../../fields/guides/guide.ts";
import { guideFor } from "../../../fields/guides/index.ts";
import type { FormNode } from "../../../fields/nodes.ts";
import { isMap } from "../../../fields/value.ts";
import { GuidedEditor } from "./GuidedEditor.tsx";
import { ImageEditor } from "./ImageEditor.tsx";
import type { EditorProps } from "./props.ts";
import { ResourcesEditor } from "./ResourcesEditor.tsx";

interface Editor {
  placement: "control" | "below";
  Component: ComponentType<EditorProps>;
}

const Schedule = lazy(() => import("./ScheduleEditor.tsx"));

const ScheduleEditor = (props: EditorProps) => (
  <Suspense>
    <Schedule {...props} />
  </Suspense>
);

function componentFor(node: FormNode): Editor["Component"] | undefined {
  const { value, shape } = node;
  if (shape?.meaning === "image") return isMap(value) ? ImageEditor : undefined;
  if (shape?.meaning === "cron")
    return typeof value === "string" && value !== "" && !isTemplate(value) ? ScheduleEditor : undefined;
  const guide = guideFor(node);
  if (guide && shape?.meaning === "resources") return ResourcesEditor;
  return guide?.remarks?.length || guide?.recipes?.length ? GuidedEditor : undefined;
}

export function editorFor(node: FormNode): Editor | undefined {
  const Component = componentFor(node);
  return Component && { placement: "below", Component };
}
