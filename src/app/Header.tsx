import { Settings2 } from "lucide-react";
import { useState } from "react";
import type { ChartDescription } from "../engine/dialect.ts";
import { ExportMenu } from "../features/export/ExportMenu.tsx";
import { ChartMenu } from "../features/open/ChartMenu.tsx";
import { PaletteButton } from "../features/palette/PaletteButton.tsx";
import { ChartMaking } from "../features/paste/ChartMaking.tsx";
import { ProfileMenu } from "../features/profiles/ProfileMenu.tsx";
import { WorkspaceItems } from "../features/recent/WorkspaceItems.tsx";
import { ClusterPanel } from "../features/settings/ClusterPanel.tsx";
import { ReleaseSettings } from "../features/settings/ReleaseSettings.tsx";
import { ThemeMenu } from "../features/settings/ThemeMenu.tsx";
import { ShareButton } from "../features/share/ShareButton.tsx";
import { Button, IconButton } from "../ui/Button.tsx";
import { Logo } from "../ui/Logo.tsx";
import { furtherCommands } from "./commands.ts";
import styles from "./Header.module.css";
import { HelpMenu } from "./HelpMenu.tsx";
import { goToPane } from "./pane-focus.ts";

export function Header({ chart }: { chart: ChartDescription }) {
  // Only a narrow page folds anything away.
  const [isUnfolded, setUnfolded] = useState(false);
  return (
    <header className={styles.header} data-pane="Header" data-unfolded={isUnfolded}>
      {(["Values", "Output"] as const).map((pane) => (
        <Button key={pane} className={styles.skip} onClick={() => goToPane(pane)}>
          Skip to the {pane.toLowerCase()}
        </Button>
      ))}
      <div className={styles.chart}>
        <Logo size={20} />
        <ChartMenu chart={chart}>
          <WorkspaceItems />
        </ChartMenu>
      </div>
      <div className={styles.profile}>
        <ProfileMenu />
      </div>
      <div className={styles.settings}>
        <ReleaseSettings />
        <ClusterPanel />
      </div>
      <div className={styles.tools}>
        <PaletteButton commands={furtherCommands} />
        <HelpMenu />
        <ThemeMenu />
      </div>
      <div className={styles.making}>
        <ChartMaking />
      </div>
      <div className={styles.sending}>
        <IconButton
          icon={Settings2}
          label="Settings"
          className={styles.unfold}
          aria-expanded={isUnfolded}
          onClick={() => setUnfolded(!isUnfolded)}
        />
        <ShareButton />
        <ExportMenu />
      </div>
    </header>
  );
}
