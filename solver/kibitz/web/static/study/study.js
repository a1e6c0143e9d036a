// All that the panels of the study board draw from: a saved game, and what the server says of its lines.
import { games } from "../parts/games.js";
import { asked } from "../store/server.js";
import { lastKnown } from "../store/store.js";
import { changeGame } from "./library.js";
import { lineThrough, pathTo, recordOf, sideOf, signatures } from "./tree.js";

export const namer = (own) => (seat) => (seat === own ? "You" : `Player ${seat + 1}`);

/** A line's nodes, each with what is `told` of it once the server has answered, and its `number` in its deal. */
export function toldLine(game, ids) {
  const { value } = ids.length ? asked("/page/line", { record: recordOf(game, ids) }) : {};
  let [deal, number] = [0, 0];
  const entries = signatures(game, ids).map((signature, index) => {
    const node = game.nodes[ids[index]];
    [deal, number] = node.entry.start ? [deal + 1, 0] : [deal, number + 1];
    const told = lastKnown(`told ${signature}`, value?.entries[index]);
    const isIllegal = Boolean(value?.fault) && index >= value.fault.at;
    return { ...node, id: ids[index], signature, deal, number, told, isIllegal };
  });
  return { entries, fault: value?.fault && { ...value.fault, node: entries[value.fault.at] } };
}

/** While the position at `cursor` is on its way, `frame` is the one before, and nothing can be entered. */
export function studyOf(game, cursor = game.cursor) {
  const path = pathTo(game, cursor);
  const record = recordOf(game, path);
  const { value, error } = asked("/page/position", { record });
  const ids = lineThrough(game, cursor);
  const line = toldLine(game, ids);
  // The positions on either side are fetched ahead, so that a step is drawn at once.
  for (const length of value ? [path.length - 1, path.length + 1] : []) {
    asked("/page/position", { record: recordOf(game, ids.slice(0, Math.max(length, 1))) });
  }
  const here = line.entries[path.length - 1];
  const shown = lastKnown(
    `position ${game.id}`,
    value && { frame: value, scope: here?.signature ?? 0, past: line.entries.slice(0, value.legal) },
  );
  const { table } = games.get(game.setup.game);
  return {
    ...{ game, cursor, record, line, here, error, table },
    ...shown,
    isCurrent: Boolean(value) && value.legal === path.length,
    side: sideOf(game, cursor),
    seat: game.setup.seat,
    nameOf: namer(game.setup.seat),
    telling: { mention: table.mention, seat: game.setup.seat },
    change: (change) => changeGame(game.id, change),
  };
}

export const goTo = ({ change }, id) => change(({ nodes }) => (nodes[id] ? { cursor: id, mending: null } : {}));
