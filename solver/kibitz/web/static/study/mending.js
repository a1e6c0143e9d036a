// The ways to mend an entry. What follows it stays in the tree, and the server says how much of that is still legal.
import { games } from "../parts/games.js";
import { offer } from "../parts/sheets.js";
import { edited } from "./edits.js";
import { begin } from "./entering.js";
import { cutOff, takeOut } from "./tree.js";

export function entryName({ setup }, { entry, deal, number }) {
  const inMatch = setup.games > 1 ? ` of game ${deal}` : "";
  if (entry.move) return `move ${number}${inMatch}`;
  return entry.start ? `the start${inMatch}` : `the showing of the hands${inMatch}`;
}

export const reshape = ({ change }, id, edit) =>
  change((game) => (game.nodes[id] ? { ...edited(game, (tree) => edit(tree, id)), mending: null, pending: null } : {}));

function ways(study, { id, parent, entry, children }) {
  const { companion, game } = study.game.setup;
  const again = (fields) => () => begin(study, { at: parent, replaces: id, ...fields });
  const enter = (mending) => () => study.change(({ nodes }) => (nodes[id] ? { cursor: parent, mending } : {}));
  const edit = () => study.change(() => ({ setUp: { position: entry.start, replaces: id } }));
  const drop = [children.length ? "Remove it and all that follows" : "Remove it", () => reshape(study, id, cutOff)];
  if (entry.shown) return [["Enter the hands again", again({ kind: "shown" })], drop];
  if (entry.start) {
    return [
      companion && games.get(game).editor && ["Edit the starting position", edit],
      companion && ["Enter the starting hand again", again({ kind: "start", start: entry.start })],
      drop,
    ];
  }
  return [
    ["Change the move", enter({ replaces: id })],
    (entry.draws || study.line.fault?.node.id === id) &&
      companion && ["Change what was drawn or shown", again({ kind: "move", move: entry.move })],
    companion && ["Add a forgotten move before it", enter({ precedes: id })],
    companion && children.length > 0 && ["Remove it, and keep the later moves", () => reshape(study, id, takeOut)],
    drop,
  ];
}

/** Against the engine, only your own moves can be mended, or one that a mend has made illegal. */
export const canMend = ({ game, seat }, node) => game.setup.companion || node.told?.by === seat || node.isIllegal;

/** Entries are mended in order, since those after an illegal one have no position. */
export function offerMends(study, wanted) {
  const node = wanted.isIllegal ? study.line.fault.node : wanted;
  const all = ways(study, node);
  const isOwn = study.game.setup.companion || node.told?.by === study.seat;
  const about = "Later moves stay where they are still legal. Undo takes a mend back.";
  offer(`Mend ${entryName(study.game, node)}`, about, isOwn ? all : all.slice(-1));
}
