import { checkDocumentSize } from "../../core/budget.ts";
import { failure } from "../../core/diagnostic.ts";
import { ChartQuota, checkArchiveSize } from "../../engine/helm/chart/archive-quota.ts";
import type { FolderEntry } from "../../sources/chart-source.ts";
import { fileNameIn } from "../../sources/paths.ts";
import { placeholderFor, reminderOf } from "../../sources/placeholder.ts";
import { encodingOf, valuesText } from "../../sources/values-text.ts";
import { useChart } from "../../state/chart/chart.ts";
import { useLayers } from "../../state/values/layers.ts";
import { showOpenFailure } from "../../state/chart/opening.ts";
import { loadText } from "../../state/chart/pasting.ts";
import { offerArchive, openWorkspaceFile } from "../../state/saved/receiving.ts";
import { addLayer } from "../../state/disk/saving.ts";
import { pickFiles } from "../../ui/files.ts";
import { isWorkspaceFile, WORKSPACE_EXTENSION } from "../../workspace/fragment.ts";
import { type Choice, open, openFromDisk, textChoice, usePasteNotes, useTextToFind } from "./choice.ts";
import { holdsManifests, isYamlName, joinManifests, manifestsAmong, namesChart } from "./lone-files.ts";

const ARCHIVE_TYPES = ".tgz,.gz,application/gzip";
const YAML_TYPES = ".yaml,.yml,.json";

const bytesOf = async (file: File): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

const entryOf = (path: string, file: File): FolderEntry => ({ path, size: file.size, read: () => bytesOf(file) });

const folderChoice = (name: string, list: () => Promise<FolderEntry[]>): Choice => ({
  name,
  async load(signal) {
    const [{ chartFromFolder }, entries] = await Promise.all([import("../../sources/chart-source.ts"), list()]);
    const manifests = await joinManifests(manifestsAmong(entries));
    if (!manifests) return { input: await chartFromFolder(entries) };
    return loadText(manifests, /^[\w.-]+$/.test(name) ? `${name}.yaml` : undefined, signal);
  },
});

const archiveChoice = (file: File): Choice => ({
  name: file.name,
  async load() {
    checkArchiveSize(file.name, file.size);
    return { input: { archive: await bytesOf(file), name: file.name } };
  },
});

/** A file that a pasted command named takes the place that was kept for it. Any other goes on top. */
function addValues(name: string, bytes: Uint8Array): void {
  const text = valuesText(bytes, name);
  const { layers, select, setText } = useLayers.getState();
  const kept = layers.findIndex(
    (layer) => fileNameIn(layer.name) === name && layer.text === placeholderFor(layer.name),
  );
  if (kept < 0) return addLayer({ name, text, encoding: encodingOf(bytes) });
  select(kept);
  setText(text);
  const reminder = reminderOf(layers[kept]!.name);
  usePasteNotes.setState(({ notes }) => ({ notes: notes.filter((note) => !note.endsWith(reminder)) }));
}

async function addValuesFiles(files: readonly File[]): Promise<void> {
  for (const file of files) {
    try {
      new ChartQuota().admit(file.name, file.size);
      addValues(file.name, await bytesOf(file));
    } catch (error) {
      return showOpenFailure(file.name, error);
    }
  }
}

/** A template, manifests, or a file that names a chart. */
async function openLoneFile(file: File): Promise<void> {
  try {
    checkDocumentSize(file.size);
    const text = valuesText(await bytesOf(file), file.name);
    if (isYamlName(file.name) && !holdsManifests(text))
      throw failure("chart", "This file holds no manifest. If it is a values file, open its chart first.");
    if (!useChart.getState().chart && namesChart(text)) useTextToFind.setState({ text });
    else await open(textChoice(text, file.name));
  } catch (error) {
    showOpenFailure(file.name, error);
  }
}

const openLoneFiles = (files: readonly File[]): Promise<void> =>
  files.length === 1
    ? openLoneFile(files[0]!)
    : open(folderChoice("the files", async () => files.map((file) => entryOf(file.name, file))));

export async function pickLoneFiles(): Promise<void> {
  const files = await pickFiles({ accept: `${YAML_TYPES},.j2,.tpl,.txt`, multiple: true });
  if (files.length > 0) await openLoneFiles(files);
}

export async function chooseFolder(): Promise<Choice | undefined> {
  const files = await pickFiles({ webkitdirectory: true });
  const name = files[0]?.webkitRelativePath.split("/")[0];
  return name ? folderChoice(name, async () => files.map((file) => entryOf(file.webkitRelativePath, file))) : undefined;
}

export async function chooseArchive(): Promise<Choice | undefined> {
  const [file] = await pickFiles({ accept: ARCHIVE_TYPES });
  return file && archiveChoice(file);
}

export async function pickFolder(): Promise<void> {
  const choice = await chooseFolder();
  if (choice) await openFromDisk(choice);
}

async function openFile(file: File): Promise<void> {
  if (isWorkspaceFile(file.name)) await openWorkspaceFile(file);
  else if (!offerArchive(file)) await openFromDisk(archiveChoice(file));
}

export async function pickArchive(): Promise<void> {
  const [file] = await pickFiles({ accept: `${ARCHIVE_TYPES},${WORKSPACE_EXTENSION}` });
  if (file) await openFile(file);
}

export async function pickValuesFiles(): Promise<void> {
  await addValuesFiles(await pickFiles({ accept: YAML_TYPES, multiple: true }));
}

const isFile = (entry: FileSystemEntry): entry is FileSystemFileEntry => entry.isFile;

async function filesBelow(entry: FileSystemEntry): Promise<FolderEntry[]> {
  if (isFile(entry)) {
    const file = await new Promise<File>((resolve, reject) => entry.file(resolve, reject));
    return [entryOf(entry.fullPath.slice(1), file)];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // Each call gives one batch, and an empty one at the end.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return (await Promise.all(children.map(filesBelow))).flat();
    children.push(...batch);
  }
}

/** Call while the drop event lasts: the browser empties `dropped` afterwards. */
export async function openDropped(dropped: DataTransfer): Promise<void> {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const files = [...dropped.files];
  if (entries.some(({ isDirectory, name }) => isDirectory || name === "Chart.yaml")) {
    const name = entries.length === 1 ? entries[0]!.name : "the dropped files";
    return openFromDisk(folderChoice(name, async () => (await Promise.all(entries.map(filesBelow))).flat()));
  }
  const takesValues = useChart.getState().chart?.description.conventions.offers.includes("layers");
  if (takesValues && files.every(({ name }) => isYamlName(name))) return addValuesFiles(files);
  if (files.every(({ name }) => isYamlName(name) || /\.(?:j2|tpl|txt)$/i.test(name))) return openLoneFiles(files);
  if (files.length === 1) return openFile(files[0]!);
  showOpenFailure("the dropped files", failure("chart", "Drop one chart at a time, and then its values files."));
}
