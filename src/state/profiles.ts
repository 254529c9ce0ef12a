import { changeLayers, useLayers, withFile, withProfile } from "./layers.ts";
import { confirmLoss } from "./question.ts";
import { inheritEncoding, unsavedAmong } from "./saving.ts";
import { freeFileName, isShared, newFile, newProfile, type ValuesFile } from "./workspace.ts";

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

/** Asks only if one of the files has edits that exist nowhere else: not on disk, and in no other profile. */
async function mayDrop(files: readonly ValuesFile[], title: string, confirm: string): Promise<boolean> {
  const { profiles } = useLayers.getState();
  const unsaved = unsavedAmong(files.filter(({ id }) => !isShared(id, profiles)));
  if (unsaved.length === 0) return true;
  const names = new Intl.ListFormat("en").format(unsaved);
  return confirmLoss({ title, description: `Your changes to ${names} have not been saved or downloaded.`, confirm });
}

export async function deleteProfile(): Promise<void> {
  const { profile, layers } = useLayers.getState();
  if (!(await mayDrop(layers, `Delete the profile ${profile.name}?`, "Delete profile"))) return;
  const profiles = useLayers.getState().profiles.filter(({ id }) => id !== profile.id);
  if (profiles[0]) changeLayers({ profiles, profileId: profiles[0].id });
}

export async function removeActiveFile(): Promise<void> {
  const { layers, active, remove } = useLayers.getState();
  const file = layers[active]!;
  if (await mayDrop([file], `Remove ${file.name}?`, "Remove file")) remove(file.id);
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
