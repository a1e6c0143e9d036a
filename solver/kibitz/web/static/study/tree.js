// A game's tree of entries. An entry is a deal's `start`, a `move` with its `draws`, or the hands `shown` at the end.
// Of a node's children, the one that is not marked `side` goes on with its line. The rules are the server's to check.
import { canonical, digest } from "../parts/values.js";

export const ROOT = 0;

export const nextOf = ({ nodes }, id) => nodes[id].children.find((child) => !nodes[child].side);

/** The entries' nodes up to this one. */
export function pathTo({ nodes }, id) {
  const path = [];
  for (let at = id; at !== ROOT; at = nodes[at].parent) path.unshift(at);
  return path;
}

/** The same, and on to the end of its line. */
export function lineThrough(tree, id) {
  const line = pathTo(tree, id);
  for (let at = nextOf(tree, id); at; at = nextOf(tree, at)) line.push(at);
  return line;
}

/** The node at which the way to `id` leaves the game, if it does. */
export const sideOf = (tree, id) => pathTo(tree, id).find((at) => tree.nodes[at].side);

/** For each node of a line, a number that stands for all that led to it. */
export function signatures({ setup, nodes }, line) {
  let signature = digest(JSON.stringify(setup));
  return line.map((id) => {
    signature = digest(JSON.stringify(nodes[id].entry), signature);
    return signature;
  });
}

/** A line as the record that the server and the command line read. */
export function recordOf({ setup, nodes }, line) {
  const deals = [];
  for (const { entry } of line.map((id) => nodes[id])) {
    if (entry.start) deals.push({ start: entry.start, steps: [] });
    else if (entry.shown) deals.at(-1).shown = entry.shown;
    else deals.at(-1).steps.push(entry);
  }
  return { version: 1, ...setup, deals };
}

/** The game's record, with each side line written out from the start. */
export function wholeRecordOf(tree) {
  const endsUnder = (id) => {
    const children = [...tree.nodes[id].children].sort((one, other) => isSide(one) - isSide(other));
    return children.length ? children.flatMap(endsUnder) : [id];
  };
  const isSide = (id) => Boolean(tree.nodes[id].side);
  const ends = endsUnder(ROOT).filter((id) => sideOf(tree, id));
  const sides = ends.map((id) => recordOf(tree, pathTo(tree, id)).deals);
  return { ...recordOf(tree, lineThrough(tree, ROOT)), ...(sides.length > 0 && { side_lines: sides }) };
}

/** It changes when the game itself does. */
export const mainSignature = (tree) => signatures(tree, lineThrough(tree, ROOT)).at(-1) ?? 0;

// What follows changes a tree in place, and leaves its cursor where the change is. After a mend the cursor is at the
// line's end, where the next move belongs.

function toTheEnd(tree, id) {
  tree.cursor = lineThrough(tree, id).at(-1) ?? ROOT;
}

function newNode(tree, parent, entry) {
  tree.cursor = ++tree.made;
  tree.nodes[tree.cursor] = { parent, children: [], entry };
  return tree.nodes[tree.cursor];
}

/** Where the line already goes on, a new entry starts a side line. */
export function add(tree, parent, entry, side = false) {
  const { children } = tree.nodes[parent];
  const isSide = side || Boolean(nextOf(tree, parent));
  const known = children.find((child) => canonical(tree.nodes[child].entry) === canonical(entry));
  if (known) {
    tree.cursor = known;
    if (!isSide) delete tree.nodes[known].side;
  } else {
    Object.assign(newNode(tree, parent, entry), isSide && { side: true });
    children.push(tree.cursor);
  }
}

export function replace(tree, id, entry) {
  tree.nodes[id].entry = entry;
  toTheEnd(tree, id);
}

export function insertBefore(tree, id, entry) {
  const node = tree.nodes[id];
  const { children } = tree.nodes[node.parent];
  Object.assign(newNode(tree, node.parent, entry), { children: [id] }, node.side && { side: true });
  children[children.indexOf(id)] = tree.cursor;
  node.parent = tree.cursor;
  delete node.side;
  toTheEnd(tree, id);
}

/** The entries after it stay. */
export function takeOut(tree, id) {
  const { parent, children, side } = tree.nodes[id];
  const siblings = tree.nodes[parent].children;
  siblings.splice(siblings.indexOf(id), 1, ...children);
  for (const child of children) Object.assign(tree.nodes[child], { parent }, side && { side });
  delete tree.nodes[id];
  if (children.length) toTheEnd(tree, children.find((child) => !tree.nodes[child].side) ?? children[0]);
  else tree.cursor = parent;
}

/** With all that follows it. */
export function cutOff(tree, id) {
  for (const child of [...tree.nodes[id].children]) cutOff(tree, child);
  takeOut(tree, id);
}

/** The way to `id` becomes the game. What was the game stays, as a side line. */
export function promote(tree, id) {
  for (const at of pathTo(tree, id)) {
    for (const sibling of tree.nodes[tree.nodes[at].parent].children) tree.nodes[sibling].side = true;
    delete tree.nodes[at].side;
  }
}

const entriesIn = (deals) =>
  deals.flatMap(({ start, steps = [], shown }) => [
    { start },
    ...steps.map(({ move, draws }) => (draws?.length ? { move, draws } : { move })),
    ...(shown ? [{ shown }] : []),
  ]);

export function treeOf({ version: _, deals = [], side_lines: sides = [], ...given }) {
  const setup = { players: 2, options: {}, games: 1, seat: 0, companion: false, level: "full", ...given };
  const tree = { setup, nodes: { [ROOT]: { children: [] } }, made: 0, cursor: ROOT };
  for (const entry of entriesIn(deals)) add(tree, tree.cursor, entry);
  for (const line of sides) {
    tree.cursor = ROOT;
    for (const entry of entriesIn(line)) add(tree, tree.cursor, entry, !sideOf(tree, tree.cursor));
  }
  toTheEnd(tree, ROOT);
  return tree;
}
