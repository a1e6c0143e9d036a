// Has the service worker keep this build, and learns whether it did, and whether a newer one has come.
import { passing } from "../store/store.js";
import { ROOT } from "./cache.js";

/** `kept` is "whole", or why not: "unable", "full", "cut short". It is null while that is not known. */
export const offlineState = () => passing("offline", { kept: null, hasUpdate: false })[0];
const report = (fields) => passing("offline")[1]({ ...offlineState(), ...fields });

export async function keepOffline(build) {
  const workers = navigator.serviceWorker;
  if (!workers) return report({ kept: "unable" });
  const askToKeep = (worker) => worker?.postMessage({ build });
  workers.onmessage = ({ data, source }) => {
    // An update that fails leaves this build as it was.
    if (data.build !== build && data.kept !== "whole" && workers.controller) return;
    report({ kept: data.kept, hasUpdate: data.build !== build && source === workers.controller });
  };
  workers.oncontrollerchange = () => askToKeep(workers.controller);
  report({ kept: null });
  try {
    askToKeep((await workers.getRegistration(ROOT))?.active);
    const registration = await workers.register(new URL("service-worker.js", ROOT));
    // An installed app may stay open for weeks.
    document.onvisibilitychange = () => document.hidden || registration.update().catch(() => {});
  } catch (error) {
    if (!workers.controller) report({ kept: error instanceof TypeError ? "cut short" : "unable" });
  }
}
