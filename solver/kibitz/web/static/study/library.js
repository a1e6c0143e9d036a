// The saved games. Each has a key of its own, and every change is made to what is stored at that moment.
import { games } from "../parts/games.js";
import { anySeed } from "../parts/values.js";
import { forget, save, saved, savedNames } from "../store/store.js";
import { mainSignature, treeOf } from "./tree.js";

export const gameById = (id) => saved(`game.${id}`);
export const deleteGame = (id) => forget(`game.${id}`);
export const addressOf = (id) => `#/game/${id}`;
export const formAddress = ({ companion, game }) => (companion ? `#/${game}/new` : "#/play/new");

/** It is being set up, and has not begun. */
export const isDraft = ({ setUp }) => Boolean(setUp) && !setUp.replaces;

/** The latest first. */
export const library = () =>
  savedNames("game.")
    .map(saved)
    .filter((game) => games.has(game?.setup?.game))
    .sort((one, other) => other.touched - one.touched);

/** `change` gives the fields to set. A game that another tab has deleted stays deleted. */
export function changeGame(id, change) {
  const game = gameById(id);
  if (!game) return;
  const after = { ...game, ...change(game) };
  // A game that is only studied keeps its place in the list.
  const hasGoneOn =
    after.setUp !== game.setUp || (after.nodes !== game.nodes && mainSignature(after) !== mainSignature(game));
  save(`game.${id}`, hasGoneOn ? { ...after, touched: Date.now() } : after);
}

export const renameGame = (id, name) => changeGame(id, (game) => ({ name: name.trim() || game.name }));

export function titleOf({ game, options = {} }) {
  const { title = game, setup } = games.get(game) ?? {};
  return [title, setup?.variant?.(options)].filter(Boolean).join(" ");
}

function usualName(setup) {
  const [title, day] = [titleOf(setup), new Date().toLocaleDateString("en-GB", { day: "numeric", month: "short" })];
  const name = setup.companion ? `${title} at the table, ${day}` : `${title} against Kibitz (${setup.level}), ${day}`;
  const taken = library().map((game) => game.name);
  const numbered = [name, ...taken.map((_, index) => `${name} (${index + 2})`)];
  return numbered.find((one) => !taken.includes(one));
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
