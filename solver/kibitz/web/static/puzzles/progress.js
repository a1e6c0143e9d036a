// What the browser keeps of puzzles: the progress on each under a key of its own, and which one was used last.
import { adoptOnce, idOfEarlier } from "../store/adopting.js";
import { forget, remembered, save, saved, savedNames } from "../store/store.js";

const FRESH = { attempt: [], picked: [], undos: [], redos: [], hinted: null, verdict: false, solved: false };

/** By the browser's clock, which may be in another time zone than the server's. */
export const dayOf = (time) => new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

export const pathOf = (puzzleId) => `puzzles/${puzzleId}`;

export const makeCurrent = (puzzleId) => save("current-puzzle", { puzzle_id: puzzleId, at: Date.now() });

/** One from an earlier day gives way to today's. */
export function currentId() {
  const current = saved("current-puzzle");
  return current && dayOf(current.at) === dayOf(Date.now()) ? current.puzzle_id : null;
}

/** The progress on a puzzle, and a function that changes it. Nothing is kept of one that was only looked at. */
export function progressOn({ puzzle_id, kind, grade }) {
  const [progress, change] = remembered(`puzzle.${puzzle_id}`, { puzzle_id, kind, grade, ...FRESH });
  function update(changes) {
    change((latest) => ({ ...changes(latest), at: Date.now() }));
    makeCurrent(puzzle_id);
  }
  return [progress, update];
}

export const startedPuzzles = () =>
  savedNames("puzzle.")
    .map(saved)
    .filter((progress) => progress?.attempt.length)
    .sort((one, other) => one.solved - other.solved || other.at - one.at);

export const restoreProgress = (progress) =>
  save(`puzzle.${progress.puzzle_id}`, { version: 1, ...FRESH, ...progress });
export const forgetProgress = (puzzleId) => forget(`puzzle.${puzzleId}`);

/** Version 1 of the page kept one puzzle. */
export function adoptEarlierPuzzle() {
  const earlier = saved("puzzles");
  if (!earlier?.puzzle) return;
  const { attempt, picked, hints, verdict } = earlier;
  const hinted = hints ? { attempt, count: hints } : null;
  const [, update] = progressOn(earlier.puzzle);
  adoptOnce(idOfEarlier("puzzle", earlier), () =>
    update(() => ({ attempt, picked, hinted, verdict: Boolean(verdict) })),
  );
}
