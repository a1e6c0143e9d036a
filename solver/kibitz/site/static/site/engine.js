// The engine in the browser. Like the server it has two lanes, so that quick work never waits behind a search.
import { passing, showProblem } from "../store/store.js";
import { cacheOf, ROOT } from "./cache.js";
import { download } from "./download.js";
import { newLane } from "./lane.js";
import { newWorker } from "./worker-link.js";

const IMAGE = ["memory", "runtime", "libraries", "kibitz"].map((part) => new URL(`image/${part}`, ROOT));
const FAILING_AGAIN_MS = 120_000;
const [quick, slow] = [false, true].map((searches) => newLane({ searches }));

/** Its `stage` is downloading, preparing, starting or running. A `trouble` has a `kind`, a `cause`, and `retry`. */
export const engineState = () => passing("engine", { stage: "starting" })[0];
const report = (fields) => passing("engine")[1]({ ...engineState(), ...fields });

/** The quick lane knows which questions are searches, and passes. */
export const send = async (path, body, signal) =>
  (await quick.ask({ path, body }, signal)) ?? slow.ask({ path, body }, signal);

function showProgress(come, whole) {
  const percent = Math.min(Math.floor((100 * come) / whole), 100);
  if (percent !== engineState().percent) report({ stage: "downloading", percent, megabytes: Math.round(whole / 1e6) });
}

async function keptImage(cache) {
  const parts = await Promise.all(IMAGE.map(cache.get));
  return parts.every(Boolean) ? parts : null;
}

async function newImage(site, cache, onarrival) {
  if (!(globalThis.WebAssembly && globalThis.DecompressionStream)) throw new Error("it is too old, or locked down");
  const packs = await download(site.packs, cache, showProgress);
  onarrival();
  report({ stage: "preparing" });
  const worker = newWorker();
  const { image } = await worker.put({ packs, packages: site.packages }).finally(worker.end);
  await Promise.all(IMAGE.map((url, part) => cache.put(url, image[part])));
  return (await keptImage(cache)) ?? image; // The cache's own blobs lie on disk, where the new ones take memory.
}

/** It ends only in failure. */
async function serveFrom(image, onrunning) {
  report({ stage: "starting" });
  const workers = [newWorker(), newWorker()];
  try {
    await Promise.all(workers.map((worker) => worker.put({ image })));
    report({ stage: "running" });
    onrunning?.();
    await Promise.all([quick.serve(workers[0]), slow.serve(workers[1])]);
  } finally {
    for (const worker of workers) worker.end();
  }
}

async function runOnce(site, onarrival) {
  const cache = await cacheOf(site.build);
  const kept = await keptImage(cache);
  if (kept) {
    const failure = await serveFrom(kept, onarrival).catch((error) => error);
    if (engineState().stage === "running") throw failure;
    await Promise.all(IMAGE.map(cache.drop)); // It is damaged, or the browser has changed.
  }
  await serveFrom(await newImage(site, cache, onarrival));
}

/** Until the user says to try again, or for a download until the network is back. */
async function waitOut(kind, cause) {
  await new Promise((retry) => {
    if (kind === "cut short") addEventListener("online", retry, { once: true });
    report({ trouble: { kind, cause, retry } });
  });
  report({ trouble: null });
}

/** Keeps it running. `onarrival` is called when all of it is on the device. */
export async function runEngine(site, onarrival) {
  let diedAt = Number.NEGATIVE_INFINITY;
  for (;;) {
    const failure = await runOnce(site, onarrival).catch((error) => error);
    const hasDied = engineState().stage === "running";
    report({ stage: "starting", percent: null });
    if (!hasDied) await waitOut(failure.kind ?? "cannot start", failure.message);
    else if (performance.now() - diedAt < FAILING_AGAIN_MS) await waitOut("died");
    else showProblem("the engine stopped, and is started again. Nothing is lost");
    if (hasDied) diedAt = performance.now();
  }
}
