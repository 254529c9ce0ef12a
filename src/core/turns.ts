/** Lets in the messages that are waiting. */
export const nextTurn = (): Promise<void> => new Promise((resume) => setTimeout(resume));

/** Lets in a withdrawal that is already waiting, and rejects if there has been one. */
export async function unlessWithdrawn(signal: AbortSignal): Promise<void> {
  await nextTurn();
  signal.throwIfAborted();
}

/** Await the result between the steps of a long job: it ends the turn once that has lasted so long. */
export function turnsOf(milliseconds: number): () => Promise<void> {
  let start = performance.now();
  return async () => {
    if (performance.now() - start < milliseconds) return;
    await nextTurn();
    start = performance.now();
  };
}
