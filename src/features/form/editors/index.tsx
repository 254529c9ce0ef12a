import type { ComponentType } from "react";
import { isTemplate } from "../../../fields/guides/guide.ts";
import { guideFor } from "../../../fields/guides/index.ts";
import type { FormNode } from "../../../fields/nodes.ts";
import { isMap } from "../../../fields/value.ts";
import { lazyView } from "../../../ui/lazy.tsx";
import { FirstEntry } from "./FirstEntry.tsx";
import { GuidedEditor } from "./GuidedEditor.tsx";
import { ImageEditor } from "./ImageEditor.tsx";
import type { EditorProps } from "./props.ts";
import { ResourcesEditor } from "./ResourcesEditor.tsx";

interface Editor {
  placement: "control" | "below";
  Component: ComponentType<EditorProps>;
}

const ScheduleEditor = lazyView(() => import("./ScheduleEditor.tsx"));

const below = (Component: Editor["Component"]): Editor => ({ placement: "below", Component });

export function editorFor(node: FormNode): Editor | undefined {
  const { value, shape, children } = node;
  if (shape?.meaning === "image") return isMap(value) ? below(ImageEditor) : undefined;
  if (shape?.meaning === "cron")
    return typeof value === "string" && value !== "" && !isTemplate(value) ? below(ScheduleEditor) : undefined;
  const guide = guideFor(node);
  if (guide && shape?.meaning === "resources") return below(ResourcesEditor);
  if (!guide?.recipes?.length) return guide?.remarks?.length ? below(GuidedEditor) : undefined;
  // A meaning that is only guessed from the name must not take away the general way to add.
  const isCertain = shape?.landing ?? shape?.items?.landing ?? shape?.items?.properties ?? shape?.others?.landing;
  return guide.adds && children.length === 0 && isCertain
    ? { placement: "control", Component: FirstEntry }
    : below(GuidedEditor);
}
