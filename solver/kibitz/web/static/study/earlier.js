// Version 1 of the page kept one game for each screen. Each is copied into the library once, and its key is left alone.
import { digest } from "../parts/values.js";
import { hasUnsaved, remembered, saved, savedNames } from "../store/store.js";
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
    const [{ ids }, change] = remembered("adopted", { ids: [] });
    const id = `v1-${digest(JSON.stringify(saved(name))).toString(36)}`;
    if (!saved(name) || ids.includes(id) || gameById(id)) continue;
    adopt(id, saved(name));
    if (!hasUnsaved()) change({ ids: [...ids, id] });
  }
}
