// The saved games. Each has a key of its own, and every change is made to what is stored at that moment.
import { download } from "../parts/files.js";
import { games } from "../parts/games.js";
import { anySeed } from "../parts/values.js";
import { request } from "../store/server.js";
import { forget, save, saved, savedNames, warningAt } from "../store/store.js";
import { lineThrough, ROOT, recordOf, treeOf } from "./tree.js";

export const gameById = (id) => saved(`game.${id}`);
export const deleteGame = (id) => forget(`game.${id}`);
export const addressOf = (id) => `#/game/${id}`;
export const exportGame = (game) => download(game.name, recordOf(game, lineThrough(game, ROOT)));

/** The latest first. */
export const library = () =>
  savedNames("game.")
    .map(saved)
    .filter((game) => games.has(game?.setup?.game))
    .sort((one, other) => other.touched - one.touched);

/** `change` gives the fields to set. A game that another tab has deleted stays deleted. */
export function changeGame(id, change) {
  const game = gameById(id);
  if (game) save(`game.${id}`, { ...game, ...change(game), touched: Date.now() });
}

/** It is no move in the game, so the game keeps its place in the list. */
export function renameGame(id, name) {
  const game = gameById(id);
  if (game) save(`game.${id}`, { ...game, name: name.trim() || game.name });
}

export function titleOf({ game, options = {} }) {
  const { title = game, setup } = games.get(game) ?? {};
  return [title, setup?.variant?.(options)].filter(Boolean).join(" ");
}

function usualName(setup) {
  const { companion, level } = setup;
  return `${titleOf(setup)} ${companion ? "at the table" : `against Kibitz (${level})`}`;
}

/** Gives the new game's id. */
export function addGame(record, fields = {}) {
  const id = fields.id ?? `${Date.now().toString(36)}${anySeed().toString(36)}`;
  const study = { undo: [], redo: [], verdicts: {}, hints: Boolean(record.companion), pending: null };
  save(`game.${id}`, {
    version: 1,
    id,
    name: usualName(record),
    touched: Date.now(),
    ...treeOf(record),
    ...study,
    ...fields,
  });
  return id;
}

export function startGame(record, fields) {
  location.hash = addressOf(addGame(record, fields));
}

export async function openFile({ name, content }) {
  const { record, legal, warnings } = await request("/page/open", { content }, `“${name}”`);
  startGame(record, { name: name.replace(/\.[^.]*$/, "") || name, cursor: legal });
  if (warnings) warningAt(location.hash)[1](`“${name}”, ${warnings.join("; ")}`);
}
