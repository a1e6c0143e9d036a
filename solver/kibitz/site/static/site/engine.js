// The engine in the browser. Like the server it has two lanes, so that quick work never waits behind a search.
import { passing } from "../store/store.js";
import { download, Outdated } from "./download.js";
import { newLane } from "./lane.js";

const lanes = { quick: newLane({ searches: false }), slow: newLane({ searches: true }) };
const parts = {};

/** Its `stage` is downloading, starting or running. A `trouble` has its `kind`, its `cause`, and the way to `retry`. */
export const engineState = () => passing("engine", { stage: "starting" })[0];
const report = (fields) => passing("engine")[1]({ ...engineState(), ...fields });

/** The quick lane knows which questions are searches, and passes. */
export const send = async (path, body, signal) =>
  (await lanes.quick.ask({ path, body }, signal)) ?? lanes.slow.ask({ path, body }, signal);

/** Waits for the user's word to try again, which goes for all that is in trouble. */
const troubled = (kind, { message: cause }) =>
  new Promise((resume) => {
    const earlier = engineState().trouble;
    function retry() {
      report({ trouble: null });
      earlier?.retry();
      resume();
    }
    report({ trouble: { kind, cause, retry } });
  });

/** A worker that dies is replaced at once, unless it never answered: then the next would die too. */
async function keepServing(lane, engine) {
  for (;;) {
    let [hasStarted, hasAnswered] = [false, false];
    function onstarted() {
      hasStarted = true;
      report({ stage: "running" });
    }
    function onanswered() {
      hasAnswered = true;
    }
    const failure = await lane.serve(engine, { onstarted, onanswered }).catch((error) => error);
    report({ stage: hasStarted ? "restarting" : engineState().stage });
    if (!hasAnswered) await troubled(hasStarted ? "died" : "cannot start", failure);
  }
}

function showProgress(come, whole) {
  const percent = Math.min(Math.floor((100 * come) / whole), 100);
  if (percent !== engineState().percent) report({ stage: "downloading", percent, megabytes: Math.round(whole / 1e6) });
}

/** Returns once the engine's parts are here, and leaves it starting. */
export async function startEngine(site) {
  while (!(globalThis.WebAssembly && globalThis.Worker && globalThis.DecompressionStream))
    await troubled("cannot start", new Error("it lacks WebAssembly, workers or decompression"));
  addEventListener("online", () => engineState().trouble?.kind === "cut short" && engineState().trouble.retry());
  for (;;) {
    const failure = await download(site, parts, showProgress).catch((error) => error);
    if (!failure) break;
    await troubled(failure instanceof Outdated ? "outdated" : "cut short", failure);
  }
  report({ stage: "starting" });
  for (const lane of Object.values(lanes)) keepServing(lane, { parts, packages: site.packages });
}
