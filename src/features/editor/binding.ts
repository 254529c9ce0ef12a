import { activeText, useLayers } from "../../state/values/layers.ts";
import { useView } from "../../state/view.ts";
import { bindEditor } from "../../ui/monaco/binding.ts";
import type { editor } from "../../ui/monaco/monaco.ts";

const RUN = "editor";

/** Behind another tab the editor stays as it was, and so costs the keys typed there nothing. */
function followActiveLayer(follow: (text: string, isAnotherFile: boolean) => void): () => void {
  let shownId = useLayers.getState().profile.activeId;
  const catchUp = () => {
    if (useView.getState().valuesTab !== "yaml") return;
    const state = useLayers.getState();
    follow(activeText(state), state.profile.activeId !== shownId || !(state.canUndo || state.canRedo));
    shownId = state.profile.activeId;
  };
  const endings = [useLayers.subscribe(catchUp), useView.subscribe(catchUp)];
  return () => endings.forEach((end) => end());
}

/** To the active layer, whichever that is. */
export function bindToLayers(view: editor.IStandaloneCodeEditor): () => void {
  const { setText, endRun, undo, redo } = useLayers.getState();
  return bindEditor(view, {
    initial: activeText(useLayers.getState()),
    subscribe: followActiveLayer,
    write: (text, isKeystroke) => setText(text, isKeystroke ? RUN : undefined),
    endRun,
    undo,
    redo,
  });
}
