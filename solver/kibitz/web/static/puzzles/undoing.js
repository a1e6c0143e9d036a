// Undo and redo. A step leads to another state of the work: it keeps the start of the attempt, and gives the rest.
import { same } from "../parts/values.js";

function stepBetween(from, { attempt, picked }) {
  const parting = attempt.findIndex((part, index) => part !== from.attempt[index]);
  const keep = parting < 0 ? attempt.length : parting;
  return { keep, rest: attempt.slice(keep), picked };
}

const after = ({ attempt }, { keep, rest, picked }) => ({ attempt: [...attempt.slice(0, keep), ...rest], picked });

/** The fields that change as the work moves on, and the step back. */
function moved(progress, work) {
  const solved = progress.solved && same(work.attempt, progress.attempt);
  return [{ ...work, solved, verdict: false }, stepBetween(work, progress)];
}

export function entered(progress, { attempt = progress.attempt, picked = progress.picked }) {
  const [changes, back] = moved(progress, { attempt, picked });
  return { ...changes, undos: [...progress.undos, back], redos: [] };
}

export const canUndo = ({ undos, attempt }) => undos.length > 0 || attempt.length > 0;

/** Work from a file or an earlier page has no steps, so it is taken back from its end. */
export function undone(progress) {
  const { attempt, picked, undos, redos } = progress;
  const step = undos.at(-1) ?? { keep: attempt.length - 1, rest: [], picked };
  const [changes, back] = moved(progress, after(progress, step));
  return { ...changes, undos: undos.slice(0, -1), redos: [...redos, back] };
}

export function redone(progress) {
  const { undos, redos } = progress;
  const [changes, back] = moved(progress, after(progress, redos.at(-1)));
  return { ...changes, undos: [...undos, back], redos: redos.slice(0, -1) };
}
