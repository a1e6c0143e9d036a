// Games in a library's file: their form, and how one joins those that are here.
import { gamesWith } from "../parts/games.js";
import { canonical, digest } from "../parts/values.js";
import { addGame, library } from "../study/library.js";
import { ROOT } from "../study/tree.js";
import { check, cutTo, flag, key, listOf, object, oneOf, optional, text, whole } from "./shapes.js";

const DRAWS = listOf(listOf(text));
const ENTRY = { start: optional(object), move: optional(text), draws: optional(DRAWS) };
const gameName = (name, place) => oneOf(gamesWith("table").map((game) => game.name))(name, place);
// Undo steps and reviews stay behind. The engine checks the rules when the game is opened.
const GAME = {
  id: key,
  name: text,
  touched: whole(),
  setup: {
    game: gameName,
    players: whole(1, 20),
    seat: whole(0, 19),
    games: whole(1),
    companion: flag,
    options: object,
  },
  nodes: object,
  made: whole(),
  cursor: whole(),
  hints: flag,
  pending: optional({ kind: text, at: whole(), told: DRAWS }),
  setUp: optional({ position: { game: gameName, players: listOf(object) } }),
};

function checkTree({ nodes, made, cursor, pending }, place) {
  const reached = new Set([ROOT]);
  for (const id of reached) {
    const at = `${place}.nodes.${id}`;
    check({ children: listOf(whole(1, made)), ...(id !== ROOT && { entry: ENTRY }) }, nodes[id], at);
    const { parent, entry, children } = nodes[id];
    if (id !== ROOT && !(entry.start || (parent !== ROOT && (entry.move || entry.shown))))
      throw new Error(`${at}.entry: should be ${parent === ROOT ? "a start" : "a start, a move or the hands shown"}`);
    for (const child of children) {
      check({ parent: oneOf([id]) }, nodes[child], `${place}.nodes.${child}`);
      reached.add(child);
    }
  }
  const stray = [...Object.keys(nodes).map(Number), cursor, pending?.at ?? ROOT].find((id) => !reached.has(id));
  if (stray !== undefined) throw new Error(`${place}: no line of the game leads to entry ${stray}`);
}

/** A number for each thing that was entered, which stands for all that led to it too. */
function entriesOf({ setup, nodes, setUp }) {
  const entries = new Map([[ROOT, digest(canonical(setup))]]);
  for (const [id, before] of entries)
    for (const child of nodes[id].children) entries.set(child, digest(canonical(nodes[child].entry), before));
  return new Set([...entries.values(), ...(setUp ? [digest(canonical(setUp.position))] : [])]);
}

const covers = (game, other) => {
  const entries = entriesOf(game);
  return [...entriesOf(other)].every((entry) => entries.has(entry));
};

/** A game that went on in one place takes the other's. One that went on differently in both is kept twice. */
function merge(theirs) {
  const copies = library().filter(({ id }) => id === theirs.id || id.startsWith(`${theirs.id}-copy-`));
  const behind = copies.find(
    (ours) => covers(theirs, ours) && (theirs.touched > ours.touched || !covers(ours, theirs)),
  );
  if (!behind && copies.some((ours) => covers(ours, theirs))) return "known";
  const copy = copies.length > 0 && {
    id: `${theirs.id}-copy-${Date.now().toString(36)}`,
    name: `${theirs.name} (imported)`,
  };
  addGame(theirs.setup, { ...cutTo(GAME, theirs), ...(behind ? { id: behind.id, name: behind.name } : copy) });
  return behind ? "updated" : "added";
}

export const savedGames = {
  name: "games",
  noun: "game",
  all: () => library().map((game) => cutTo(GAME, game)),
  shape(game, place) {
    check(GAME, game, place);
    checkTree(game, place);
  },
  merge,
};
