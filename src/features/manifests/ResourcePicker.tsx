import type { Manifest } from "../../kubernetes/manifest.ts";
import type { Output } from "../../state/output/output.ts";
import { showManifest } from "../../state/view.ts";
import { statusesIn } from "./changes.ts";
import type { Group } from "./groups.ts";
import styles from "./Manifests.module.css";

interface ResourcePickerProps {
  output: Output;
  groups: readonly Group[];
  /** Undefined while the templates that printed nothing are shown. */
  selected: Manifest | undefined;
  onSilent: () => void;
}

/** Stands in for the list where there is no room beside the text. A phone shows it as a sheet of its own. */
export function ResourcePicker({ output, groups, selected, onSilent }: ResourcePickerProps) {
  const statuses = statusesIn(output);
  const choose = (chosen: string) => {
    const manifest = output.manifests.find(({ id }) => id === chosen);
    if (manifest) showManifest(manifest);
    else onSilent();
  };
  return (
    <select
      className={styles.picker}
      aria-label="Resource"
      value={selected?.id ?? ""}
      onChange={({ target }) => choose(target.value)}
    >
      {groups.map(({ title, members }) => (
        <optgroup key={title} label={title}>
          {members.map(({ id, kind, name, file }) => (
            <option key={id} value={id}>
              {kind} {name || file}
              {statuses.has(id) && ` (${statuses.get(id)})`}
            </option>
          ))}
        </optgroup>
      ))}
      <option value="">Printed nothing</option>
    </select>
  );
}
