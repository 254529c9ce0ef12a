// What the tab asks of the inspector.
import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import type { Outline } from "../../engine/editing.ts";
import { useOutput } from "../../state/output/output.ts";
import { useSettled } from "../../state/output/settled.ts";
import type { FileStudy } from "../../worker/inspector/file-study.ts";

/** The line of the file in hand whose output is marked. `by` tells which side it was chosen in. */
export const useLinkedLine = create<{ line?: number; by?: "template" | "output" }>(() => ({}));

/** The latest, which stays while the user types. */
export function useOutline(): Outline | undefined {
  const render = useSettled((state) => state.render);
  const { data } = useQuery({
    queryKey: ["outline", render?.id],
    queryFn: render ? async () => (await render.inspector.outline()) ?? null : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return data ?? undefined;
}

/** The latest for this file, which stays while the user types. Its line numbers hold only if it `isCurrent`. */
export function useFileStudy(file: string): { study: FileStudy | undefined; isCurrent: boolean } {
  const isRendered = useOutput(({ status }) => status === "rendered");
  const render = useSettled((state) => (isRendered ? state.render : undefined));
  const { data, isPlaceholderData } = useQuery({
    queryKey: ["file study", render?.id, file],
    queryFn: render
      ? async ({ signal }) => ({ file, study: await render.inspector.studyFile(render.current, file, signal) })
      : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const isOfFile = data?.file === file;
  return { study: isOfFile ? data.study : undefined, isCurrent: isOfFile && !isPlaceholderData };
}
