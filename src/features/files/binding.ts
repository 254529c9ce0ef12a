import { changeFiles, endFilesRun, redoFiles, undoFiles, useChartFiles } from "../../state/chart/chart-files.ts";
import { bindEditor } from "../../ui/monaco/binding.ts";
import type { editor } from "../../ui/monaco/monaco.ts";

/** Undefined for bytes that are not UTF-8 text, which an edit would damage. */
export function textIn(content: Uint8Array): string | undefined {
  try {
    return content.includes(0) ? undefined : new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(content);
  } catch {
    return undefined;
  }
}

export const bindToFile = (view: editor.IStandaloneCodeEditor, path: string): (() => void) =>
  bindEditor(view, {
    initial: textIn(useChartFiles.getState().files!.get(path)!)!,
    subscribe: (follow) =>
      useChartFiles.subscribe(({ files }, previous) => {
        const content = files?.get(path);
        if (content && content !== previous.files?.get(path)) follow(textIn(content) ?? "", false);
      }),
    write: (text, isKeystroke) =>
      changeFiles(new Map([[path, new TextEncoder().encode(text)]]), isKeystroke ? path : undefined),
    endRun: endFilesRun,
    undo: undoFiles,
    redo: redoFiles,
  });
