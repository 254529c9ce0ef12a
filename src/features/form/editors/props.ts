import type { FormNode } from "../../../fields/nodes.ts";

export interface EditorProps {
  node: FormNode;
  disabled: boolean;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}
