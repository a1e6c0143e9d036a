// A worker and its queue. A question stays in the queue until it is answered, so it outlives a worker that dies.
const SECONDS_TO_REPLY = 4;
const SECONDS_OF_SILENCE = 45; // A slow phone may take long over an import, or over a large workbook.

/** Gives a function that puts one message to a new worker. It fails if the worker does, or falls silent. */
function newWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return (message, patience = SECONDS_TO_REPLY) =>
    new Promise((resolve, reject) => {
      // Ticks are counted, and not the time, since a phone freezes a hidden page with its workers.
      const watch = setInterval(() => document.hidden || patience-- > 0 || fail("it fell silent"), 1000);
      function fail(cause) {
        clearInterval(watch);
        worker.terminate();
        reject(new Error(cause));
      }
      worker.onerror = (event) => {
        event.preventDefault();
        fail(event.message ?? "its script did not load");
      };
      worker.onmessage = ({ data: { done, fatal } }) => {
        patience = SECONDS_OF_SILENCE;
        if (fatal) fail(fatal);
        if (!done) return;
        clearInterval(watch);
        resolve(done);
      };
      worker.postMessage(message);
    });
}

/** In a lane that `searches`, the newest question goes first: what it finds under way stops, and begins again later. */
export function newLane({ searches }) {
  const queue = [];
  let ticket = null;
  let wake = () => {};
  const stop = () => ticket && URL.revokeObjectURL(ticket);
  const drop = (job) => queue.includes(job) && queue.splice(queue.indexOf(job), 1);

  const ask = (question, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { question, resolve, reject };
      signal?.addEventListener("abort", () => {
        if (queue[0] === job) stop();
        drop(job);
        reject(signal.reason);
      });
      stop();
      queue[searches ? "unshift" : "push"](job);
      wake();
    });

  async function answerFirst(put) {
    const [job] = queue;
    ticket = searches ? URL.createObjectURL(new Blob(["."])) : undefined;
    const { text, wasStopped, isFault } = await put({ ...job.question, ticket }).finally(stop);
    if (wasStopped) return;
    drop(job);
    if (isFault) job.reject(new Error("the engine failed on this request"));
    else job.resolve(text);
  }

  /** Serves the queue with a new worker, and ends only with the failure of that worker. */
  async function serve(engine, { onstarted, onanswered }) {
    const put = newWorker();
    await put(engine, SECONDS_OF_SILENCE);
    onstarted();
    for (;;) {
      if (queue.length) await answerFirst(put).then(onanswered);
      else
        await new Promise((resume) => {
          wake = resume;
        });
    }
  }
  return { ask, serve };
}
