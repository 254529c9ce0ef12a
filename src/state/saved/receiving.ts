// Opens what someone has sent: a link or a workspace file.
import { create } from "zustand";
import { pickFiles } from "../../ui/files.ts";
import { linkFragment, WORKSPACE_EXTENSION } from "../../workspace/fragment.ts";
import { useChart } from "../chart/chart.ts";
import { dropLinkFromAddress } from "./keeping.ts";
import { openWorkspace } from "../chart/opening.ts";

interface Answers {
  passphrase: string;
  consent: true;
  /** The chart as it is published now, one more try, or an archive that the user has. */
  trouble: "current" | "retry" | File;
}

interface Questions {
  passphrase: { wasWrong: boolean };
  consent: { charts: { label: string; address: string }[]; hosts: string[] };
  trouble: { label: string; error: unknown };
}

export type Step<Type extends keyof Answers = keyof Answers> = {
  [Each in Type]: Questions[Each] & { type: Each; what: "link" | "file"; answer: (answer: Answers[Each]) => void };
}[Type];

/** What the recipient is being asked. Cancelling the opening declines it. */
export const useReceiving = create<{ step?: Step }>(() => ({}));

export type Ask = <Type extends keyof Answers>(type: Type, question: Questions[Type]) => Promise<Answers[Type]>;

const asker =
  (what: Step["what"], signal: AbortSignal): Ask =>
  (type, question) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const end = () => useReceiving.getState().step === step && useReceiving.setState({ step: undefined });
      const answer = (given: never) => (end(), resolve(given));
      const step = { ...question, type, what, answer } as Step;
      signal.addEventListener("abort", () => (end(), reject(signal.reason)));
      useReceiving.setState({ step });
    });

const reader = () => import("./received.ts");

/** `fragment` is what `linkFragment` gives. */
export const openLink = (fragment: string): Promise<boolean> =>
  openWorkspace("the link", async (signal) => (await reader()).loadLink(fragment, asker("link", signal), signal));

export const openWorkspaceFile = (file: File): Promise<boolean> =>
  openWorkspace(file.name, async (signal) => (await reader()).loadFile(file, asker("file", signal), signal));

export async function pickWorkspaceFile(): Promise<void> {
  const [file] = await pickFiles({ accept: WORKSPACE_EXTENSION });
  if (file) await openWorkspaceFile(file);
}

/** One that does not open stays in the address for another try, unless there is work to return to. */
export async function openLinkInAddress(): Promise<void> {
  const { hash } = location;
  const fragment = linkFragment(hash);
  if (fragment) await openLink(fragment);
  if (location.hash === hash && useChart.getState().chart) dropLinkFromAddress();
}

/** Tells whether a link or file was waiting for its chart, and has taken this archive for it. */
export function offerArchive(archive: File): boolean {
  const { step } = useReceiving.getState();
  if (step?.type === "trouble") step.answer(archive);
  return step?.type === "trouble";
}
