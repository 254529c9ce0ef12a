import { activeText, useLayers } from "../../state/values/layers.ts";
import { saveActiveLayer, useCopies } from "../../state/disk/saving.ts";
import { Button } from "../../ui/Button.tsx";
import { shortcut } from "../../ui/shortcuts.ts";
import { Tooltip } from "../../ui/Tooltip.tsx";

/** Shows only for a layer that is bound to a file. */
export function SaveButton() {
  const id = useLayers(({ profile }) => profile.activeId);
  const copy = useCopies(({ copies }) => copies.get(id));
  const saved = useLayers((state) => !copy?.binding || activeText(state) === copy.text);
  if (!copy?.binding) return null;
  return (
    <Tooltip content="Write this file to disk" shortcut={shortcut("S")}>
      <Button command="Save the values file" disabled={saved} onClick={saveActiveLayer}>
        Save
      </Button>
    </Tooltip>
  );
}
