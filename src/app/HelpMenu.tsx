import { BookOpen, CircleHelp, Keyboard, Scale } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../ui/Button.tsx";
import { lazyDialog } from "../ui/lazy.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";

const ShortcutsDialog = lazyDialog(() => import("./ShortcutsDialog.tsx"));

const visit = (page: string) => () => void open(page, "_blank", "noopener");

export function HelpMenu() {
  const [showsShortcuts, setShowsShortcuts] = useState(false);
  return (
    <>
      <Menu trigger={<IconButton icon={CircleHelp} label="Help" />} align="end" section="Help">
        <MenuItem icon={Keyboard} onSelect={() => setShowsShortcuts(true)}>
          Keyboard shortcuts
        </MenuItem>
        <MenuItem icon={BookOpen} onSelect={visit("manual/index.html")}>
          Manual
        </MenuItem>
        <MenuItem icon={Scale} onSelect={visit("notices.txt")}>
          Licences
        </MenuItem>
      </Menu>
      {showsShortcuts && <ShortcutsDialog onClose={() => setShowsShortcuts(false)} />}
    </>
  );
}
