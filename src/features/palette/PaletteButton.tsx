import { useQuery } from "@tanstack/react-query";
import { Command as CommandIcon } from "lucide-react";
import { useEffect, useState } from "react";
import { notify } from "../../state/notice.ts";
import { useOutput } from "../../state/output.ts";
import { IconButton } from "../../ui/Button.tsx";
import { shortcut } from "../../ui/shortcuts.ts";
import type { Command } from "./commands.ts";

/** `commands` are those of other features. */
export function PaletteButton({ commands }: { commands: readonly Command[] }) {
  const [isOpen, setOpen] = useState(false);
  // It loads after the first render and before it is asked for, or the first letters would go to the focused field.
  const hasStarted = useOutput(({ status }) => status !== "starting");
  const { data: loaded, error } = useQuery({
    queryKey: ["palette"],
    queryFn: () => import("./Palette.tsx"),
    enabled: hasStarted || isOpen,
  });
  useEffect(() => {
    if (error && isOpen) notify("danger", "The commands did not load. Check your connection and reload the page.");
  }, [error, isOpen]);

  useEffect(() => {
    const toggle = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || event.key.toLowerCase() !== "k")
        return;
      event.preventDefault();
      // The YAML editor would take it as the start of a chord.
      event.stopPropagation();
      setOpen((wasOpen) => !wasOpen);
    };
    addEventListener("keydown", toggle, true);
    return () => removeEventListener("keydown", toggle, true);
  }, []);

  return (
    <>
      <IconButton icon={CommandIcon} label="Commands" shortcut={shortcut("K")} onClick={() => setOpen(true)} />
      {isOpen && loaded && <loaded.Palette commands={commands} onClose={() => setOpen(false)} />}
    </>
  );
}
