import { Command as CommandIcon } from "lucide-react";
import { useEffect } from "react";
import { useOutput } from "../../state/output/output.ts";
import { IconButton } from "../../ui/Button.tsx";
import { type Command, showPalette, usePalette } from "../../ui/commands.tsx";
import { isInModal } from "../../ui/focus.ts";
import { lazyDialog } from "../../ui/lazy.tsx";
import { shortcut } from "../../ui/shortcuts.ts";

const Palette = lazyDialog(() => import("./Palette.tsx"));

export function PaletteButton({ commands }: { commands: () => Command[] }) {
  const isOpen = usePalette((palette) => palette.isOpen);
  // It loads after the first render and before it is asked for, or the first letters would go to the focused field.
  Palette.usePreload(useOutput(({ status }) => status !== "starting"));

  useEffect(() => {
    const toggle = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || event.key.toLowerCase() !== "k")
        return;
      event.preventDefault();
      // The YAML editor would take it as the start of a chord.
      event.stopPropagation();
      showPalette(!isInModal());
    };
    addEventListener("keydown", toggle, true);
    return () => removeEventListener("keydown", toggle, true);
  }, []);

  return (
    <>
      <IconButton icon={CommandIcon} label="Commands" shortcut={shortcut("K")} onClick={() => showPalette(true)} />
      {isOpen && <Palette commands={commands} onClose={() => showPalette(false)} />}
    </>
  );
}
