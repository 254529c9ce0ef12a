import type { ChartDescription } from "../engine/dialect.ts";
import { DiskStrips } from "../features/authoring/DiskStrips.tsx";
import { PasteNotice } from "../features/paste/PasteNotice.tsx";
import { KeepingStrips } from "../features/recent/KeepingStrips.tsx";
import { WithheldRequest } from "../features/share/WithheldRequest.tsx";
import { useRenderAnnouncements } from "./announcements.ts";
import { Header } from "./Header.tsx";
import { Panes } from "./Panes.tsx";
import { useShortcuts } from "./shortcuts.ts";
import styles from "./Workbench.module.css";

export default function Workbench({ chart }: { chart: ChartDescription }) {
  useShortcuts();
  useRenderAnnouncements(chart.name);
  return (
    <div className={styles.workbench}>
      <Header chart={chart} />
      <KeepingStrips />
      <DiskStrips />
      <PasteNotice />
      <WithheldRequest />
      <main className={styles.main}>
        <Panes />
      </main>
    </div>
  );
}
