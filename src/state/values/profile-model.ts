import { freshSeed } from "../../core/random.ts";
import type { ValuesLayer } from "../../engine/dialect.ts";

export interface ValuesFile extends ValuesLayer {
  /** Stays through renaming and reordering, and is never used again. */
  id: number;
}

export interface Profile {
  id: number;
  name: string;
  /** Its own, so that two profiles never generate the same password. */
  seed: Uint8Array;
  /** Lowest first, and never empty. */
  fileIds: readonly number[];
  /** The file being edited. */
  activeId: number;
}

/** Each file belongs to one profile or to several. */
export interface Workspace {
  files: readonly ValuesFile[];
  profiles: readonly Profile[];
}

let lastId = 0;

export const newFile = ({ name, text }: ValuesLayer): ValuesFile => ({ id: ++lastId, name, text });

export function newProfile(name: string, files: readonly ValuesFile[]): Profile {
  const fileIds = files.map(({ id }) => id);
  return { id: ++lastId, name, seed: freshSeed(), fileIds, activeId: fileIds.at(-1)! };
}

export const filesOf = ({ fileIds }: Profile, files: readonly ValuesFile[]): ValuesFile[] =>
  fileIds.flatMap((id) => files.find((file) => file.id === id) ?? []);

export const profilesWith = (fileId: number, profiles: readonly Profile[]): Profile[] =>
  profiles.filter(({ fileIds }) => fileIds.includes(fileId));

export const isShared = (fileId: number, profiles: readonly Profile[]): boolean =>
  profilesWith(fileId, profiles).length > 1;

/** A name such as `values-prod.yaml` that none of the files has. */
export function freeFileName(label: string, files: readonly ValuesLayer[]): string {
  const stem = ["values", ...(label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])].join("-");
  for (let count = 1; ; count++) {
    const name = count === 1 ? `${stem}.yaml` : `${stem}-${count}.yaml`;
    if (!files.some((file) => file.name === name)) return name;
  }
}
