/** By then the first chart has usually opened. */
const STORE_AFTER_MILLISECONDS = 3000;

/** Has the service worker store the app, and keep this tab's release for as long as the tab lives. */
export function keepForOffline(): void {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  // Both are refused where site data is blocked.
  navigator.locks.request(import.meta.url, { mode: "shared" }, () => new Promise(ignore)).catch(ignore);
  setTimeout(() => void navigator.serviceWorker.register("service-worker.js").catch(ignore), STORE_AFTER_MILLISECONDS);
}

const ignore = () => undefined;
