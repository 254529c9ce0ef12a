import { FileDown, FileUp, History } from "lucide-react";
import { pickWorkspaceFile } from "../../state/saved/receiving.ts";
import { showRecent } from "../../state/saved/recent.ts";
import { saveWorkspaceFile } from "../../state/saved/sending.ts";
import { MenuItem, MenuSeparator } from "../../ui/Menu.tsx";

/** For the chart's menu. */
export function WorkspaceItems() {
  return (
    <>
      <MenuItem icon={History} onSelect={showRecent}>
        Recent workspaces
      </MenuItem>
      <MenuItem icon={FileUp} onSelect={() => void pickWorkspaceFile()}>
        Open a workspace file
      </MenuItem>
      <MenuItem icon={FileDown} onSelect={() => void saveWorkspaceFile()}>
        Save workspace as a file
      </MenuItem>
      <MenuSeparator />
    </>
  );
}
