import { ArrowDown, ArrowUp, ChevronDown, FilePlus, FolderOpen, Link2, Pencil, Scissors, Trash2 } from "lucide-react";
import { useFieldTree } from "../../state/chart/chart.ts";
import { useOffer } from "../../state/chart/conventions.ts";
import { useLayers } from "../../state/values/layers.ts";
import { moveActiveFile, removeActiveFile, renameActiveFile, shareFile } from "../../state/values/profiles.ts";
import { reduceToDifferences, useReducing } from "../../state/values/reducing.ts";
import { canSaveActiveLayer } from "../../state/disk/saving.ts";
import { freeFileName, profilesWith } from "../../state/values/profile-model.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuChoices, MenuDetail, MenuItem, MenuLabel, MenuSeparator } from "../../ui/Menu.tsx";
import { useNameDialog } from "../../ui/NameDialog.tsx";
import styles from "./LayerMenu.module.css";
import { pickValuesFiles } from "./open-files.ts";

type Asking = Pick<ReturnType<typeof useNameDialog>, "ask">;

function otherProfilesWith(fileId: number): string {
  const { profiles, profile } = useLayers.getState();
  const others = profilesWith(fileId, profiles).filter((each) => each !== profile);
  return others.map(({ name }) => name).join(", ");
}

function Stack() {
  const { layers, active, select } = useLayers();
  const several = layers.length > 1;
  const options = layers.map(({ id, name }, value) => {
    const others = otherProfilesWith(id);
    const label = (
      <>
        {several ? `${value + 1}. ${name}` : name} {others && <MenuDetail>shared with {others}</MenuDetail>}
      </>
    );
    return { value, label };
  });
  return (
    <>
      <MenuLabel>
        {several ? "Edit a file. Later ones override earlier ones." : "Your values, over the chart’s defaults"}
      </MenuLabel>
      <MenuChoices options={options} value={active} onChange={select} />
    </>
  );
}

function Additions({ ask }: Asking) {
  const { files, layers, add } = useLayers();
  const addEmpty = () =>
    ask({
      title: "New file",
      description: "It goes on top of this profile’s files, and overrides them.",
      confirm: "Add",
      initial: freeFileName("", files),
      taken: files.map(({ name }) => name),
      onConfirm: (name) => add({ name, text: "" }),
    });
  const elsewhere = files.filter((file) => !layers.includes(file));
  return (
    <>
      <MenuItem icon={FilePlus} onSelect={addEmpty}>
        Add an empty file
      </MenuItem>
      <MenuItem icon={FolderOpen} onSelect={() => void pickValuesFiles()}>
        Add a file from disk
      </MenuItem>
      {elsewhere.map(({ id, name }) => (
        <MenuItem key={id} icon={Link2} onSelect={() => shareFile(id)}>
          Add {name} <MenuDetail>from {otherProfilesWith(id)}</MenuDetail>
        </MenuItem>
      ))}
    </>
  );
}

function FileActions({ ask }: Asking) {
  const { files, layers, active } = useLayers();
  const tree = useFieldTree();
  const defaults = tree?.merging === "deep" ? tree.defaults : undefined;
  const isReducing = useReducing((state) => state.isWorking);
  const file = layers[active]!;
  const isOnDisk = canSaveActiveLayer();
  const rename = () =>
    ask({
      title: "Rename file",
      description: "A download gets this name.",
      confirm: "Rename",
      initial: file.name,
      taken: files.map(({ name }) => name).filter((name) => name !== file.name),
      onConfirm: renameActiveFile,
    });
  return (
    <>
      <MenuLabel>{file.name}</MenuLabel>
      <MenuItem icon={Pencil} disabled={isOnDisk} onSelect={rename}>
        Rename {isOnDisk && <MenuDetail>named by the command</MenuDetail>}
      </MenuItem>
      <MenuItem
        icon={Scissors}
        disabled={!defaults || isReducing || file.text === ""}
        onSelect={() => void (defaults && reduceToDifferences(file, defaults))}
      >
        Reduce to differences
      </MenuItem>
      {layers.length > 1 && (
        <>
          <MenuItem icon={ArrowUp} disabled={active === 0} onSelect={() => moveActiveFile(-1)}>
            Move earlier
          </MenuItem>
          <MenuItem icon={ArrowDown} disabled={active === layers.length - 1} onSelect={() => moveActiveFile(1)}>
            Move later
          </MenuItem>
          <MenuItem icon={Trash2} onSelect={() => void removeActiveFile()}>
            Remove from this profile
          </MenuItem>
        </>
      )}
    </>
  );
}

export function LayerMenu() {
  const name = useLayers(({ layers, active }) => layers[active]?.name);
  const place = useLayers(({ layers, active }) => layers.length > 1 && `${active + 1} of ${layers.length}`);
  const { ask, dialog } = useNameDialog();
  if (!useOffer("layers")) return null;
  const trigger = (
    <Button variant="ghost" className={styles.trigger} aria-label={`Editing ${name}`}>
      <span className={styles.aside}>Editing</span> <span className={styles.name}>{name}</span>
      {place && <span className={styles.aside}>{place}</span>}
      <ChevronDown />
    </Button>
  );
  return (
    <>
      <Menu section="Values file" trigger={trigger} align="end">
        <Stack />
        <MenuSeparator />
        <Additions ask={ask} />
        <MenuSeparator />
        <FileActions ask={ask} />
      </Menu>
      {dialog}
    </>
  );
}
