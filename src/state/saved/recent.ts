import { queryOptions } from "@tanstack/react-query";
import { create } from "zustand";
import { Branch } from "../../workspace/branch.ts";
import { latestRow, type Place, readRow, recentRows, type Row, tidy, updateRow } from "../../workspace/store.ts";
import { loadDocument, useWorkspace } from "./document.ts";
import { currentBranch, savesFinished, saveSoon } from "./keeping.ts";
import { messageOf, notify } from "../notice.ts";
import { cancelOpening, openWorkspace } from "../chart/opening.ts";
import { queryClient } from "../queries.ts";
import { confirmLoss } from "../question.ts";

/** Other tabs write too, so it is read anew whenever it is looked at. */
export const recentQuery = queryOptions({
  queryKey: ["recent"],
  queryFn: () => savesFinished().then(recentRows),
  staleTime: 0,
  gcTime: 0,
});

export const useRecentDialog = create(() => ({ isOpen: false }));

export const showRecent = (): void => useRecentDialog.setState({ isOpen: true });

export const titleOf = ({ document, chart }: Row): string => document.name || chart;

export const isOpenHere = ({ key }: Row): boolean => key[1] === currentBranch()?.place.branch;

/** The list may be older than the last save in another tab. */
async function asItIsNow({ key: [workspace, branch] }: Row): Promise<Row> {
  const row = await latestRow({ workspace, branch });
  if (!row) throw new Error("It has been deleted in another tab.");
  return row;
}

async function loadRow(row: Row) {
  const document = await readRow(row);
  return { ...(await loadDocument(document)), branch: new Branch({ row, document }) };
}

export const openRecent = (listed: Row): Promise<boolean> =>
  openWorkspace(titleOf(listed), async () => loadRow(await asItIsNow(listed)));

/** After a reload. The start page shows if the workspace has been deleted, or never could be kept. */
export const reopen = (place: Place): Promise<boolean> =>
  openWorkspace("your workspace", async (signal) => {
    const row = await latestRow(place).catch(() => undefined);
    if (!row && !signal.aborted) cancelOpening();
    signal.throwIfAborted();
    return loadRow(row!);
  });

async function changeList(verb: string, listed: Row, change: () => Promise<void>): Promise<void> {
  await change().catch((error: unknown) =>
    notify("danger", `Could not ${verb} ${titleOf(listed)}. ${messageOf(error)}`),
  );
  await queryClient.invalidateQueries({ queryKey: recentQuery.queryKey });
}

export const renameRecent = (listed: Row, name: string): Promise<void> =>
  changeList("rename", listed, async () => {
    if (isOpenHere(listed)) return useWorkspace.setState({ name });
    const { key } = await asItIsNow(listed);
    await updateRow(key, (row) => ({ ...row, isBlank: false, document: { ...row.document, name } }));
  });

export async function deleteRecent(row: Row): Promise<void> {
  const question = {
    title: `Delete ${titleOf(row)}?`,
    description: "Its values, profiles and settings are removed from this browser for good. Files on disk stay.",
    confirm: "Delete workspace",
  };
  if (!row.isBlank && !(await confirmLoss(question))) return;
  await changeList("delete", row, () => tidy(row));
  // There may be room now.
  saveSoon();
}
