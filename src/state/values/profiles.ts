import { changeLayers, useLayers, withFile, withProfile } from "./layers.ts";
import { notify } from "../notice.ts";
import { confirmLoss } from "../question.ts";
import { existsOnlyHere, inheritEncoding } from "../disk/saving.ts";
import { freeFileName, isShared, newFile, newProfile, type ValuesFile } from "./profile-model.ts";

export const switchProfile = (profileId: number): void => changeLayers({ profileId });

export const renameProfile = (name: string): void => changeLayers({ profiles: withProfile({ name }) });

function enterNewProfile(name: string, stack: readonly ValuesFile[]): void {
  const { files, profiles } = useLayers.getState();
  const profile = newProfile(name, stack);
  changeLayers({ files: [...new Set([...files, ...stack])], profiles: [...profiles, profile], profileId: profile.id });
}

/** The new profile edits an empty file of its own, above the current profile's files or alone. */
export function createProfile(name: string, base: "current" | "none"): void {
  const { files, layers } = useLayers.getState();
  const own = newFile({ name: freeFileName(name, files), text: "" });
  enterNewProfile(name, base === "current" ? [...layers, own] : [own]);
}

/** Files that are shared stay shared, and the others are copied. */
export function duplicateProfile(name: string): void {
  const { files, profiles, layers } = useLayers.getState();
  const stack: ValuesFile[] = [];
  for (const file of layers) {
    if (isShared(file.id, profiles)) {
      stack.push(file);
      continue;
    }
    const copy = newFile({ name: freeFileName(name, [...files, ...stack]), text: file.text });
    inheritEncoding(copy.id, file.id);
    stack.push(copy);
  }
  enterNewProfile(name, stack);
}

/** A file that another profile has kept stays as it is now. */
export function restoreProfile(profileId: number): void {
  const { files, profiles, deleted } = useLayers.getState();
  const entry = deleted.find(({ profile }) => profile.id === profileId);
  if (!entry) return;
  const gone = entry.files.filter(({ id }) => !files.some((file) => file.id === id));
  let { name } = entry.profile;
  while (profiles.some((profile) => profile.name === name)) name += " (restored)";
  changeLayers({
    files: [...files, ...gone],
    profiles: profiles.toSpliced(entry.index, 0, { ...entry.profile, name }),
    profileId,
    deleted: deleted.filter((each) => each !== entry),
  });
}

export function deleteProfile(): void {
  const { profile, profiles, layers, deleted } = useLayers.getState();
  const others = profiles.filter((each) => each !== profile);
  if (!others[0]) return;
  // A file that goes now must come back as it is now, whichever of its profiles is restored first.
  const earlier = deleted.map((entry) => ({
    ...entry,
    files: entry.files.map((file) => layers.find(({ id }) => id === file.id) ?? file),
  }));
  const entry = { profile, files: layers, index: profiles.indexOf(profile) };
  changeLayers({ profiles: others, profileId: others[0].id, deleted: [...earlier, entry] });
  notify("success", `Deleted the profile ${profile.name}`, { label: "Undo", run: () => restoreProfile(profile.id) });
}

/** Asks only if the file has edits that exist nowhere else: not on disk, and in no other profile. */
export async function removeActiveFile(): Promise<void> {
  const { layers, active, profiles, remove } = useLayers.getState();
  const file = layers[active]!;
  const question = {
    title: `Remove ${file.name}?`,
    description: `Your changes to ${file.name} are in no other profile, and have not been downloaded.`,
    confirm: "Remove file",
  };
  if (isShared(file.id, profiles) || !existsOnlyHere(file) || (await confirmLoss(question))) remove(file.id);
}

export const renameActiveFile = (name: string): void =>
  changeLayers({ files: withFile(useLayers.getState().profile.activeId, { name }) });

export function moveActiveFile(by: -1 | 1): void {
  const { profile, active } = useLayers.getState();
  const fileIds = profile.fileIds.toSpliced(active, 1).toSpliced(Math.max(active + by, 0), 0, profile.activeId);
  changeLayers({ profiles: withProfile({ fileIds }) });
}

/** Another profile's file joins this one as a base: below the files that only this profile has. */
export function shareFile(fileId: number): void {
  const { profile, profiles } = useLayers.getState();
  const firstOwn = profile.fileIds.findIndex((id) => !isShared(id, profiles));
  const fileIds = profile.fileIds.toSpliced(firstOwn < 0 ? profile.fileIds.length : firstOwn, 0, fileId);
  changeLayers({ profiles: withProfile({ fileIds }) });
}
