// The queue of one worker. A question stays in it until it is answered, so it outlives a worker that dies.
const MOST_TRIES = 2;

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
      const job = { question, signal, tries: 0, resolve, reject };
      signal?.addEventListener("abort", () => {
        if (queue[0] === job) stop();
        drop(job);
        reject(signal.reason);
      });
      stop();
      queue[searches ? "unshift" : "push"](job);
      wake();
    });

  async function answerFirst(worker) {
    const [job] = queue;
    ticket = searches ? URL.createObjectURL(new Blob(["."])) : undefined;
    job.tries += 1;
    // The page withdraws the others when their screen is left. This one would end every worker for good.
    const isHopeless = !job.signal && job.tries > MOST_TRIES;
    const { text, wasStopped, isFault } = isHopeless
      ? { isFault: true }
      : await worker.put({ ...job.question, ticket }).finally(stop);
    job.tries = 0;
    if (wasStopped) return;
    drop(job);
    if (isFault) job.reject(new Error("the engine failed on this request"));
    else job.resolve(text);
  }

  /** It ends only with the failure of the worker. */
  async function serve(worker) {
    for (;;) {
      if (queue.length) await answerFirst(worker);
      else
        await new Promise((resume) => {
          wake = resume;
        });
    }
  }
  return { ask, serve };
}
