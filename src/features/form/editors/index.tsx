import type { ComponentType } from "react";
import type { FormNode } from "../../../fields/nodes.ts";
import type { Meaning } from "../../../fields/shape.ts";

export interface EditorProps {
  node: FormNode;
  disabled: boolean;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}

interface Editor {
  placement: "control" | "below";
  Component: ComponentType<EditorProps>;
}

const editors: Partial<Record<Meaning, Editor>> = {};

export const editorFor = (node: FormNode): Editor | undefined => node.shape?.meaning && editors[node.shape.meaning];
