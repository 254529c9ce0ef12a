import { ChevronDown, Download, FileArchive, FilePlus, FolderOpen, Package, Search, Tag, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { listed } from "../../core/wording.ts";
import type { ChartDescription } from "../../engine/dialect.ts";
import { EXAMPLES } from "../../sources/examples.ts";
import { isMissing } from "../../sources/published.ts";
import { hostsOf } from "../../sources/reference.ts";
import { useChart } from "../../state/chart/chart.ts";
import { closeChart } from "../../state/chart/opening.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../../ui/Menu.tsx";
import { FindDialog, VersionDialog } from "./ChartDialogs.tsx";
import styles from "./ChartMenu.module.css";
import { ChartNotes, useDeclinedOffer } from "./ChartNotes.tsx";
import { NewChart } from "./NewChart.ts";
import { openExampleChart } from "./open-example.ts";
import { pickArchive, pickFolder } from "./open-files.ts";

/** `children` are further items. */
export function ChartMenu({ chart, children }: { chart: ChartDescription; children?: ReactNode }) {
  const opened = useChart((state) => state.chart);
  const reference = opened?.reference;
  const versioned = reference?.kind === "archive" ? undefined : reference;
  const [dialog, setDialog] = useState<"find" | "version" | "new">();
  const close = () => setDialog(undefined);
  const trigger = (
    <Button variant="ghost" className={styles.trigger}>
      <span className={styles.name}>{chart.name}</span> <span className={styles.version}>{chart.version}</span>
      <ChevronDown />
    </Button>
  );
  return (
    <>
      <h1 className={styles.heading}>
        <Menu section="Chart" trigger={trigger}>
          {(chart.description || chart.appVersion || reference) && (
            <>
              <div className={styles.about}>
                {chart.description && <p className={styles.description}>{chart.description}</p>}
                {chart.appVersion && <p>App version {chart.appVersion}</p>}
                {reference && <p>From {listed(hostsOf({ ...reference, dependencies: [] }))}</p>}
              </div>
              <MenuSeparator />
            </>
          )}
          {versioned && (
            <MenuItem icon={Tag} onSelect={() => setDialog("version")}>
              Change version…
            </MenuItem>
          )}
          {chart.dependencies.some(isMissing) && (
            <MenuItem icon={Download} onSelect={() => useDeclinedOffer.setState({ chartId: undefined })}>
              Missing dependencies…
            </MenuItem>
          )}
          <MenuItem icon={Search} onSelect={() => setDialog("find")}>
            Open another chart…
          </MenuItem>
          <MenuItem icon={FolderOpen} onSelect={() => void pickFolder()}>
            Open folder
          </MenuItem>
          <MenuItem icon={FileArchive} onSelect={() => void pickArchive()}>
            Open .tgz
          </MenuItem>
          <MenuItem icon={FilePlus} onSelect={() => setDialog("new")}>
            New chart…
          </MenuItem>
          <MenuSeparator />
          <MenuLabel>Examples</MenuLabel>
          {EXAMPLES.map((example) => (
            <MenuItem key={example.id} icon={Package} onSelect={() => openExampleChart(example)}>
              {example.title}
            </MenuItem>
          ))}
          <MenuSeparator />
          {children}
          <MenuItem icon={X} onSelect={() => void closeChart()}>
            Close chart
          </MenuItem>
        </Menu>
      </h1>
      {dialog === "find" && <FindDialog onClose={close} />}
      {dialog === "new" && <NewChart onClose={close} />}
      {dialog === "version" && versioned && <VersionDialog address={versioned} onClose={close} />}
      {opened && <ChartNotes chart={opened} />}
    </>
  );
}
