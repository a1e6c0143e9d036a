// Puzzles in a library's file: their form, and how one joins those that are here.
import { same } from "../parts/values.js";
import { GRADES, puzzleKinds } from "../puzzles/kinds.js";
import { restoreProgress, startedPuzzles } from "../puzzles/progress.js";
import { cutTo, flag, key, listOf, oneOf, text, whole } from "./shapes.js";

const PUZZLE = {
  puzzle_id: key,
  kind: (kind, place) => oneOf(puzzleKinds().map(({ name }) => name))(kind, place),
  grade: oneOf(GRADES),
  attempt: listOf(text),
  solved: flag,
  at: whole(),
};

const covers = (one, other) => same(one.attempt.slice(0, other.attempt.length), other.attempt);

/** Work that is here gives way only to more of the same, or to the solution. */
function merge(theirs) {
  const ours = startedPuzzles().find(({ puzzle_id }) => puzzle_id === theirs.puzzle_id);
  if (!theirs.attempt.length || (ours && (ours.solved || covers(ours, theirs)))) return "known";
  if (ours && !theirs.solved && !covers(theirs, ours)) return "differing";
  restoreProgress(cutTo(PUZZLE, theirs));
  return ours ? "updated" : "added";
}

export const savedPuzzles = {
  name: "puzzles",
  noun: "puzzle",
  all: () => startedPuzzles().map((progress) => cutTo(PUZZLE, progress)),
  shape: PUZZLE,
  merge,
};
