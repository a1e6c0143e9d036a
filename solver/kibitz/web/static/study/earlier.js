// Version 1 of the page kept one game for each screen. Each is copied into the library.
import { adoptOnce, idOfEarlier } from "../store/adopting.js";
import { saved, savedNames } from "../store/store.js";
import { addGame, changeGame, gameById } from "./library.js";

function adopt(id, { record, pending, hints }) {
  const isNewGame = pending && !pending.record.deals?.length;
  if (record) addGame(record, { id, hints: Boolean(hints || record.companion) });
  if (isNewGame) addGame(pending.record, { id: `${id}-new` });
  if (!pending) return;
  const entry = { kind: pending.move ? "move" : "start", move: pending.move, told: pending.draws ?? [] };
  changeGame(isNewGame ? `${id}-new` : id, ({ cursor }) => ({ pending: { at: cursor, ...entry } }));
}

export function adoptEarlierGames() {
  for (const name of ["play", ...savedNames("follow.")]) {
    const id = idOfEarlier("v1", saved(name));
    if (saved(name) && !gameById(id)) adoptOnce(id, () => adopt(id, saved(name)));
  }
}
