// Puzzles and best times in a library's file: their form, and how one joins those that are here.
import { same } from "../parts/values.js";
import { bestLike, bestTimes, keepIfBest } from "../puzzles/best-times.js";
import { GRADES, puzzleKinds } from "../puzzles/kinds.js";
import { restoreProgress, startedPuzzles } from "../puzzles/progress.js";
import { cutTo, flag, key, listOf, oneOf, optional, text, whole } from "./shapes.js";

const NAMED = {
  puzzle_id: key,
  kind: (kind, place) => oneOf(puzzleKinds().map(({ name }) => name))(kind, place),
  grade: oneOf(GRADES),
};
const PUZZLE = {
  ...NAMED,
  attempt: listOf(text),
  solved: flag,
  at: whole(),
  seconds: optional(whole()),
  took: optional(whole()),
  used_hints: optional(flag),
};
const BEST_TIME = { ...NAMED, seconds: whole(), used_hints: flag };

const covers = (one, other) => same(one.attempt.slice(0, other.attempt.length), other.attempt);

/** Work that is here gives way only to more of the same, or to the solution. */
function merge(theirs) {
  const ours = startedPuzzles().find(({ puzzle_id }) => puzzle_id === theirs.puzzle_id);
  if (!theirs.attempt.length || (ours && (ours.solved || covers(ours, theirs)))) return "known";
  if (ours && !theirs.solved && !covers(theirs, ours)) return "differing";
  restoreProgress({ ...cutTo(PUZZLE, theirs), used_hints: Boolean(theirs.used_hints || ours?.used_hints) });
  return ours ? "updated" : "added";
}

export const savedPuzzles = {
  name: "puzzles",
  noun: "puzzle",
  all: () =>
    startedPuzzles().map((progress) =>
      cutTo(PUZZLE, { ...progress, seconds: progress.seconds && Math.ceil(progress.seconds) }),
    ),
  shape: PUZZLE,
  merge,
};

export const savedBestTimes = {
  name: "best_times",
  noun: "best time",
  all: bestTimes,
  shape: BEST_TIME,
  merge(theirs) {
    const outcome = bestLike(theirs) ? "updated" : "added";
    return keepIfBest(cutTo(BEST_TIME, theirs)) ? outcome : "known";
  },
};
