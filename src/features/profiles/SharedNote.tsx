import { Link2 } from "lucide-react";
import { listed } from "../../core/wording.ts";
import { useLayers } from "../../state/values/layers.ts";
import { profilesWith } from "../../state/values/profile-model.ts";
import styles from "./Banner.module.css";

/** Says that an edit reaches beyond the current profile. */
export function SharedNote() {
  const name = useLayers(({ layers, active }) => layers[active]?.name);
  const profile = useLayers((state) => state.profile);
  const profiles = useLayers((state) => state.profiles);
  const others = profilesWith(profile.activeId, profiles).filter((each) => each !== profile);
  if (others.length === 0) return null;
  return (
    <div className={styles.banner} role="note">
      <Link2 />
      <p>
        <strong>{name}</strong> is shared. Edits also change the {others.length > 1 ? "profiles" : "profile"}{" "}
        <strong>{listed(others.map((each) => each.name))}</strong>.
      </p>
    </div>
  );
}
