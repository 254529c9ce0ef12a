// The workspaces that this browser keeps, in IndexedDB.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import * as v from "valibot";
import { damaged, readDocument, type SavedChart, type WorkspaceDocument } from "./document.ts";
import type { PartField } from "./parts.ts";

/** Each tab that changes a workspace writes a branch of its own, and counts its saves. */
export type RowKey = [workspace: string, branch: string, save: number];

export interface Place {
  workspace: string;
  branch: string;
}

export interface Row {
  key: RowKey;
  /** The chart's name and version. */
  chart: string;
  /** In milliseconds since 1970. */
  usedAt: number;
  /** The chart was only looked at. */
  isBlank: boolean;
  document: Omit<WorkspaceDocument, PartField>;
  parts: Record<PartField, string>;
  /** Those of the chart. They change at a keystroke, so its part is stored without them. */
  edits?: SavedChart["edits"];
}

interface Schema extends DBSchema {
  workspaces: { key: RowKey; value: Row };
  parts: { key: string; value: object };
}

export type Database = IDBPDatabase<Schema>;

let connection: Promise<Database> | undefined;

const disconnect = (): void => void (connection = undefined);

export async function database(): Promise<Database> {
  const opening = (connection ??= openDB<Schema>("chartroom", 1, {
    upgrade(created) {
      created.createObjectStore("workspaces", { keyPath: "key" });
      created.createObjectStore("parts");
    },
    // A later release in another tab is waiting to upgrade it.
    blocking() {
      void opening.then((open) => open.close());
      disconnect();
    },
    terminated: disconnect,
  }));
  opening.catch(disconnect);
  return opening;
}

/** An array sorts after every text and number. */
export const keysBelow = (...prefix: string[]): IDBKeyRange => IDBKeyRange.bound(prefix, [...prefix, []]);

const named = v.array(v.object({ name: v.string() }));

const keySchema = v.strictTuple([v.string(), v.string(), v.number()]);
const partsSchema = v.record(v.string(), v.string());

/** As much of a row as the list shows. `readDocument` checks the rest when it is opened. */
const listedSchema = v.object({
  chart: v.string(),
  usedAt: v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15)),
  parts: partsSchema,
  document: v.object({
    name: v.optional(v.string()),
    files: named,
    profiles: named,
    settings: v.object({ releaseName: v.string() }),
  }),
});

/** A damaged row, or one of a later release, is listed so that it can be deleted. Opening it says what is wrong. */
function listed(row: Row): Row {
  if (v.safeParse(listedSchema, row).success) return row;
  const document = { name: "", files: [], profiles: [], settings: { releaseName: "" } };
  const parts = v.safeParse(partsSchema, row.parts).success ? row.parts : {};
  return { key: row.key, chart: "Unreadable workspace", usedAt: 0, isBlank: false, document, parts } as unknown as Row;
}

const newestFirst = (rows: Row[]): Row[] =>
  rows
    .filter(({ key }) => v.is(keySchema, key))
    .map(listed)
    .sort((a, b) => b.usedAt - a.usedAt);

/** Of the times that one chart was only looked at, all but the last. */
function repeatsAmong(rows: readonly Row[]): Set<Row> {
  const seen = new Set<string>();
  return new Set(rows.filter(({ isBlank, parts }) => isBlank && seen.size === seen.add(parts.chart).size));
}

export async function recentRows(): Promise<Row[]> {
  const rows = newestFirst(await (await database()).getAll("workspaces"));
  const repeats = repeatsAmong(rows);
  return rows.filter((row) => !repeats.has(row));
}

/** What that branch saved last or, if another has carried on from it, the workspace as it was last used. */
export async function latestRow({ workspace, branch }: Place): Promise<Row | undefined> {
  const rows = await (await database()).getAll("workspaces", keysBelow(workspace));
  const [newest] = newestFirst(rows);
  return rows.find(({ key }) => key[1] === branch) ?? rows.find(({ key }) => key === newest?.key);
}

export async function readRow(row: Row): Promise<WorkspaceDocument> {
  if (!v.safeParse(partsSchema, row.parts).success) throw damaged("workspace", "it does not name its parts");
  const { store } = (await database()).transaction("parts");
  const parts = await Promise.all(Object.entries(row.parts).map(async ([field, key]) => [field, await store.get(key)]));
  const document = { ...row.document, ...Object.fromEntries(parts) };
  return readDocument(
    row.edits ? { ...document, chart: { ...document.chart, edits: row.edits } } : document,
    "workspace",
  );
}

/** Does nothing if the row has gone. */
export async function updateRow(key: RowKey, change: (row: Row) => Row): Promise<void> {
  const { store, done } = (await database()).transaction("workspaces", "readwrite");
  await Promise.all([store.get(key).then((row) => row && store.put(change(row))), done]);
}

/** For this long a tab may still be showing it, and want it back after a reload. */
const REPEATS_STAY_MILLISECONDS = 24 * 60 * 60 * 1000;

/** Deletes a row if one is named, with what that would uncover, and frees the room of all that nothing needs. */
export async function tidy(doomed?: Row): Promise<void> {
  const transaction = (await database()).transaction(["workspaces", "parts"], "readwrite");
  const [workspaces, parts] = [transaction.objectStore("workspaces"), transaction.objectStore("parts")];
  const sweep = async () => {
    if (doomed) await workspaces.delete(keysBelow(doomed.key[0], doomed.key[1]));
    const rows = newestFirst(await workspaces.getAll());
    const repeats = repeatsAmong(rows);
    const goes = (row: Row) =>
      (row.isBlank && row.parts.chart === doomed?.parts.chart) ||
      (repeats.has(row) && row.usedAt < Date.now() - REPEATS_STAY_MILLISECONDS);
    const needed = new Set(rows.flatMap((row) => (goes(row) ? [] : Object.values(row.parts))));
    const unneeded = (await parts.getAllKeys()).filter((key) => !needed.has(key));
    await Promise.all([
      ...rows.filter(goes).map(({ key }) => workspaces.delete(key)),
      ...unneeded.map((key) => parts.delete(key)),
    ]);
  };
  await Promise.all([sweep(), transaction.done]);
}
