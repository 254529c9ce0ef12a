import type { Endpoint } from "comlink";

// After a key goes down or up, Chromium holds a worker's messages back until it has drawn a frame, so that a render
// which is ready in time still shows a frame or two late. It does not hold back those of a BroadcastChannel.

/** No other page can guess its name. Undefined in a browser that refuses one where site data is blocked. */
export function channelForReplies(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel(`render ${crypto.getRandomValues(new Uint32Array(4)).join("-")}`);
  } catch {
    return undefined;
  }
}

/** Sends on one line, and listens on another. */
export const endpointOf = (
  sender: { postMessage: (message: unknown) => void },
  receiver: Pick<Endpoint, "addEventListener" | "removeEventListener">,
): Endpoint => ({
  postMessage: (message) => sender.postMessage(message),
  addEventListener: (type, listener) => receiver.addEventListener(type, listener),
  removeEventListener: (type, listener) => receiver.removeEventListener(type, listener),
});
