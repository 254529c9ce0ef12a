import { ChevronDown, Copy, Layers, Pencil, Plus, Trash2, Undo2 } from "lucide-react";
import { listed } from "../../core/wording.ts";
import { useLayers } from "../../state/values/layers.ts";
import {
  createProfile,
  deleteProfile,
  duplicateProfile,
  renameProfile,
  restoreProfile,
  switchProfile,
} from "../../state/values/profiles.ts";
import { filesOf } from "../../state/values/profile-model.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuChoices, MenuDetail, MenuItem, MenuLabel, MenuSeparator } from "../../ui/Menu.tsx";
import { useNameDialog } from "../../ui/NameDialog.tsx";
import styles from "./ProfileMenu.module.css";

function Items({ ask }: Pick<ReturnType<typeof useNameDialog>, "ask">) {
  const { files, profiles, profile, layers, deleted } = useLayers();
  const taken = profiles.map(({ name }) => name);
  const options = profiles.map((each) => {
    const names = filesOf(each, files).map(({ name }) => name);
    return {
      value: each.id,
      label: (
        <>
          {each.name} <MenuDetail>{names.join(" + ")}</MenuDetail>
        </>
      ),
    };
  });
  const create = (base: "current" | "none", description: string) =>
    ask({
      title: "New profile",
      description,
      confirm: "Create",
      initial: "",
      taken,
      onConfirm: (name) => createProfile(name, base),
    });
  const shared = listed(layers.map(({ name }) => name));
  const rename = () =>
    ask({
      title: "Rename profile",
      description: "Its files keep their names.",
      confirm: "Rename",
      initial: profile.name,
      taken: taken.filter((name) => name !== profile.name),
      onConfirm: renameProfile,
    });
  const duplicate = () =>
    ask({
      title: `Duplicate ${profile.name}`,
      description: "Files that it shares with other profiles stay shared. The others are copied.",
      confirm: "Duplicate",
      initial: `${profile.name} copy`,
      taken,
      onConfirm: duplicateProfile,
    });
  return (
    <>
      <MenuLabel>Each profile is a stack of values files</MenuLabel>
      <MenuChoices options={options} value={profile.id} onChange={switchProfile} />
      <MenuSeparator />
      <MenuItem
        icon={Layers}
        onSelect={() =>
          create("current", `It shares ${shared} with the current profile, and adds a file of its own on top.`)
        }
      >
        New profile on top of these files
      </MenuItem>
      <MenuItem icon={Plus} onSelect={() => create("none", "It starts from the defaults, with one empty file.")}>
        New empty profile
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Pencil} onSelect={rename}>
        Rename
      </MenuItem>
      <MenuItem icon={Copy} onSelect={duplicate}>
        Duplicate
      </MenuItem>
      <MenuItem icon={Trash2} disabled={profiles.length === 1} onSelect={deleteProfile}>
        Delete
      </MenuItem>
      {deleted.map(({ profile: { id, name } }) => (
        <MenuItem key={id} icon={Undo2} onSelect={() => restoreProfile(id)}>
          Restore {name}
        </MenuItem>
      ))}
    </>
  );
}

export function ProfileMenu() {
  const name = useLayers(({ profile }) => profile.name);
  const { ask, dialog } = useNameDialog();
  const trigger = (
    <Button variant="ghost" className={styles.trigger}>
      <span className={styles.label}>Profile</span> <span className={styles.name}>{name}</span>
      <ChevronDown />
    </Button>
  );
  return (
    <>
      <Menu section="Profile" trigger={trigger}>
        <Items ask={ask} />
      </Menu>
      {dialog}
    </>
  );
}
