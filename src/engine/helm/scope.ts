import type { ByteString } from "../../core/bytes.ts";
import type { Dict } from "../gotemplate/values.ts";

export interface TemplateFile {
  /** Helm's name for it: `parent/charts/alias/templates/a.yaml`. */
  name: ByteString;
  /** Its path inside the opened chart, for diagnostics. Inside a packed subchart: `charts/a.tgz/a/templates/a.yaml`. */
  file: string;
  text: ByteString;
}

/** One enabled chart of the tree, as its templates see it. */
export interface Scope {
  /** `parent/charts/alias`. */
  path: ByteString;
  /** The `.` of its templates, without `Template`. Built afresh for each render. */
  context: Dict;
  /** For a library chart, the partials only. The same array in each render while the chart's files are unchanged. */
  templates: readonly TemplateFile[];
}

/** The output of a template file. The same object in each render while its text is unchanged. */
export interface RenderedFile {
  template: TemplateFile;
  text: ByteString;
}
