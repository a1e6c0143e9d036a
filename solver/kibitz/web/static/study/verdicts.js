// What the review makes of the player's moves. Verdicts are asked for one at a time, and kept with the game.
import { whenAnswered } from "../store/server.js";
import { toldLine } from "./study.js";
import { lineThrough, pathTo, ROOT, recordOf } from "./tree.js";

export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
export const isMarked = ({ verdict }) => verdict?.mark in SIGNS;

/** One that version 1 of the page saved has no short reason, and is made again. */
export function verdictOn(game, { signature }) {
  const verdict = game.verdicts[signature];
  return verdict?.played.lit ? verdict : undefined;
}

/** The moves of the game that the player chose, each with its `verdict` once that is known. */
export function choicesOf(game) {
  const { entries } = toldLine(game, lineThrough(game, ROOT));
  const choices = entries.filter((node) => node.told?.is_choice);
  return {
    choices: choices.map((node) => ({ ...node, verdict: verdictOn(game, node) })),
    isFinished: entries.filter((node) => node.told?.ends).length >= game.setup.games,
  };
}

/** The one on the board comes first. Verdicts on moves that were mended away are dropped. */
export function judgeNext({ game, cursor, change }, choices) {
  const waiting = choices.filter((choice) => !choice.verdict);
  const next = waiting.find((choice) => choice.parent === cursor) ?? waiting[0];
  if (!next) return null;
  const fields = { record: recordOf(game, pathTo(game, next.parent)), move: next.entry.move };
  return whenAnswered("/page/judge", fields, ({ value }) => {
    if (!value) return;
    change(({ verdicts }) => {
      const kept = choices.map(({ signature }) => [
        signature,
        signature === next.signature ? value : verdicts[signature],
      ]);
      return { verdicts: Object.fromEntries(kept) };
    });
  }).error;
}

/** A loss is in points only where the game was decided. */
export const isByPoints = (verdict) => typeof verdict.points === "number";

/** A lost chance to win is worse than any points in a game that was decided. */
export function worstOf(choices) {
  const harm = ({ verdict }) => (isByPoints(verdict) ? verdict.points / 1e6 : verdict.loss);
  return choices.filter(isMarked).sort((one, other) => harm(other) - harm(one))[0];
}
