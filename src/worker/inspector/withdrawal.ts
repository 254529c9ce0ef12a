/** Lets in a withdrawal that is already waiting, and rejects if there has been one. */
export async function unlessWithdrawn(signal: AbortSignal): Promise<void> {
  await new Promise((resume) => setTimeout(resume));
  signal.throwIfAborted();
}
