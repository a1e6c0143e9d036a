// The page's end of a worker. A worker that is killed sends no word, so silence counts as failure.
const SECONDS_TO_REPLY = 4;
const SECONDS_OF_SILENCE = 90; // A slow phone may take long over the imports, or over a large workbook.

/** `put` sends it one message, and gives the outcome. After `end`, nothing is heard of it. */
export function newWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let watch;
  let patience = SECONDS_OF_SILENCE;
  function end() {
    clearInterval(watch);
    worker.terminate();
  }
  const put = (message) =>
    new Promise((resolve, reject) => {
      // Ticks are counted, and not the time, since a phone freezes a hidden page with its workers.
      watch = setInterval(() => document.hidden || patience-- > 0 || reject(new Error("it fell silent")), 1000);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(Object.assign(new Error(event.message), { kind: event.message ? null : "cut short" })); // It did not load.
      };
      worker.onmessage = ({ data: { done, fatal } }) => {
        patience = done ? SECONDS_TO_REPLY : SECONDS_OF_SILENCE;
        if (fatal) reject(new Error(fatal));
        if (!done) return;
        clearInterval(watch);
        resolve(done);
      };
      worker.postMessage(message);
    });
  return { put, end };
}
