// Who won, in words.
import { capital, inWords, minus } from "../parts/values.js";
import { whenAnswered } from "../store/server.js";
import { changeGame } from "./library.js";
import { lineThrough, mainSignature, ROOT, recordOf } from "./tree.js";

/** Of a position in which a game is over. The winner's score comes first. */
export function resultWords({ results: { totals, shares }, needs_deal: goesOn }, own) {
  if (!totals) return "The game is over";
  const seats = shares.flatMap((share, seat) => (share ? [seat] : []));
  const who = capital(inWords(seats.map((seat) => (seat === own ? "you" : `player ${seat + 1}`))));
  const scores = [...totals]
    .sort((one, other) => other - one)
    .map(minus)
    .join(" to ");
  if (!goesOn) return seats.length > 1 ? `${who} tied, ${scores}` : `${who} won, ${scores}`;
  return seats.length > 1 || shares[own] ? `${who} are ahead, ${scores}` : `${who} is ahead, ${scores}`;
}

export const savedResult = (game) => (game.result?.of === mainSignature(game) ? game.result : null);

/** It is kept with the game, so that the library need not replay every game each time. */
export function findResult(game) {
  const line = lineThrough(game, ROOT);
  whenAnswered("/page/position", { record: recordOf(game, line) }, ({ value, error }) => {
    if (error?.retry) return;
    const words = value?.view?.to_move === null ? resultWords(value, game.setup.seat) : null;
    changeGame(game.id, () => ({ result: { of: mainSignature(game), words } }));
  });
}
