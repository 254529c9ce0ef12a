import { ChevronDown, FilePlus, FileText, Layers } from "lucide-react";
import { useShallow } from "zustand/react/shallow";
import { useLayers } from "../../state/layers.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuChoices, MenuItem, MenuLabel, MenuSeparator } from "../../ui/Menu.tsx";
import styles from "./LayerMenu.module.css";
import { pickValuesFiles } from "./open-files.ts";

export function LayerMenu() {
  const names = useLayers(useShallow(({ layers }) => layers.map(({ name }) => name)));
  const active = useLayers((state) => state.active);
  const select = useLayers((state) => state.select);
  const several = names.length > 1;
  const trigger = (
    <Button
      variant="ghost"
      icon={several ? Layers : FileText}
      className={styles.trigger}
      aria-label={`Editing ${names[active]}`}
    >
      <span className={styles.name}>{names[active]}</span>
      <ChevronDown />
    </Button>
  );
  return (
    <Menu trigger={trigger} align="end">
      <MenuLabel>
        {several ? "Edit a file. Later ones override earlier ones." : "Your values, over the chart’s defaults"}
      </MenuLabel>
      <MenuChoices
        options={names.map((name, value) => ({ value, label: several ? `${value + 1}. ${name}` : name }))}
        value={active}
        onChange={select}
      />
      <MenuSeparator />
      <MenuItem icon={FilePlus} onSelect={() => void pickValuesFiles()}>
        Add a file from disk
      </MenuItem>
    </Menu>
  );
}
