// What the browser keeps of puzzles: the progress on each under a key of its own, and which one was used last.
import { adoptOnce, idOfEarlier } from "../store/adopting.js";
import { forget, remembered, save, saved, savedNames } from "../store/store.js";

const FRESH = {
  ...{ attempt: [], picked: [], undos: [], redos: [], hinted: null, verdict: false, solved: false },
  // Once it is solved, `seconds` on the clock become the time that it `took`. Work begun with no clock has neither.
  ...{ seconds: null, took: null, used_hints: false },
};

/** By the browser's clock, which may be in another time zone than the server's. */
export const dayOf = (time) => new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

export const pathOf = (puzzleId) => `puzzles/${puzzleId}`;

export const makeCurrent = (puzzleId) => save("current-puzzle", { puzzle_id: puzzleId, at: Date.now() });

/** One from an earlier day gives way to today's. */
export function currentId() {
  const current = saved("current-puzzle");
  return current && dayOf(current.at) === dayOf(Date.now()) ? current.puzzle_id : null;
}

function kept({ puzzle_id, kind, grade }) {
  const name = `puzzle.${puzzle_id}`;
  return remembered(name, { puzzle_id, kind, grade, ...FRESH, seconds: saved(name) ? null : 0 });
}

export function addSeconds(puzzle, more) {
  const [{ seconds }, change] = kept(puzzle);
  if (seconds !== null) change({ seconds: seconds + more });
}

/** The progress on a puzzle, and a function that changes it. */
export function progressOn(puzzle) {
  const [progress, change] = kept(puzzle);
  function update(changes) {
    change((latest) => ({ ...changes(latest), at: Date.now() }));
    makeCurrent(puzzle.puzzle_id);
  }
  return [progress, update];
}

export const startedPuzzles = () =>
  savedNames("puzzle.")
    .map(saved)
    .filter((progress) => progress?.attempt.length)
    .map((progress) => ({ ...FRESH, ...progress }))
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
    update(() => ({ attempt, picked, hinted, verdict: Boolean(verdict), seconds: null })),
  );
}
