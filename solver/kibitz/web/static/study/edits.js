// Undo and redo. A step of either holds the nodes that it puts back, with null for one that was not there.
import { same } from "../parts/values.js";

const MOST_UNDONE = 200;

function stepBack(before, after) {
  const ids = Object.keys({ ...before.nodes, ...after.nodes }).filter((id) => !same(before.nodes[id], after.nodes[id]));
  return { nodes: Object.fromEntries(ids.map((id) => [id, before.nodes[id] ?? null])), cursor: before.cursor };
}

function applied(game, step) {
  const nodes = Object.fromEntries(Object.entries({ ...game.nodes, ...step.nodes }).filter(([, node]) => node));
  return { ...game, nodes, cursor: step.cursor };
}

function reshaped(game, reshape) {
  const after = { ...game, nodes: structuredClone(game.nodes) };
  reshape(after);
  return after;
}

/** With `joins`, the edit is undone together with the one before it, as the engine's reply is with your move. */
export function edited(game, reshape, { joins = false } = {}) {
  const after = reshaped(game, reshape);
  const step = stepBack(game, after);
  if (!Object.keys(step.nodes).length) return after;
  const last = game.undo.at(-1);
  const joined = last ? [...game.undo.slice(0, -1), { ...last, nodes: { ...step.nodes, ...last.nodes } }] : [];
  return { ...after, undo: joins ? joined : [...game.undo, step].slice(-MOST_UNDONE), redo: [] };
}

/** A game that came from a file has no edits to undo, and `takeBack` then does it. */
export function undone(game, takeBack) {
  const after = game.undo.length ? applied(game, game.undo.at(-1)) : reshaped(game, takeBack);
  return { ...after, undo: game.undo.slice(0, -1), redo: [...game.redo, stepBack(game, after)] };
}

export function redone(game) {
  if (!game.redo.length) return game;
  const after = applied(game, game.redo.at(-1));
  return { ...after, undo: [...game.undo, stepBack(game, after)], redo: game.redo.slice(0, -1) };
}
