import { ChevronDown, FileArchive, FolderOpen, Package, X } from "lucide-react";
import type { ChartDescription } from "../../engine/dialect.ts";
import { EXAMPLES } from "../../sources/examples.ts";
import { closeChart } from "../../state/opening.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../../ui/Menu.tsx";
import styles from "./ChartMenu.module.css";
import { openExampleChart } from "./open-example.ts";
import { pickArchive, pickFolder } from "./open-files.ts";

export function ChartMenu({ chart }: { chart: ChartDescription }) {
  const trigger = (
    <Button variant="ghost" className={styles.trigger}>
      <span className={styles.name}>{chart.name}</span> <span className={styles.version}>{chart.version}</span>
      <ChevronDown />
    </Button>
  );
  return (
    <h1 className={styles.heading}>
      <Menu trigger={trigger}>
        {(chart.description || chart.appVersion) && (
          <>
            <div className={styles.about}>
              {chart.description && <p className={styles.description}>{chart.description}</p>}
              {chart.appVersion && <p>App version {chart.appVersion}</p>}
            </div>
            <MenuSeparator />
          </>
        )}
        <MenuItem icon={FolderOpen} onSelect={() => void pickFolder()}>
          Open folder
        </MenuItem>
        <MenuItem icon={FileArchive} onSelect={() => void pickArchive()}>
          Open .tgz
        </MenuItem>
        <MenuSeparator />
        <MenuLabel>Examples</MenuLabel>
        {EXAMPLES.map((example) => (
          <MenuItem key={example.id} icon={Package} onSelect={() => openExampleChart(example)}>
            {example.title}
          </MenuItem>
        ))}
        <MenuSeparator />
        <MenuItem icon={X} onSelect={() => void closeChart()}>
          Close chart
        </MenuItem>
      </Menu>
    </h1>
  );
}
