import { create } from "zustand";

interface Question {
  title: string;
  description: string;
  /** The label of the button that goes ahead. */
  confirm: string;
}

export const useQuestion = create<{ pending?: Question & { answer: (confirmed: boolean) => void } }>(() => ({}));

/** Asks before something that cannot be undone. A newer question declines the one that is showing. */
export function confirmLoss(question: Question): Promise<boolean> {
  useQuestion.getState().pending?.answer(false);
  return new Promise((resolve) => {
    const answer = (confirmed: boolean) => {
      useQuestion.setState({ pending: undefined });
      resolve(confirmed);
    };
    useQuestion.setState({ pending: { ...question, answer } });
  });
}
