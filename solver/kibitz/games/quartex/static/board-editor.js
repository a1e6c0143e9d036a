// Laying out a board. A cell's neighbours settle its shared corners, so most tiles take a tap or two more.
import { button, h, note } from "../../parts/dom.js";
import { groupBy, listed } from "../../parts/values.js";
import { board, where } from "./board.js";
import { BLANK, cornerPad } from "./corners.js";
import { readPlacement, tile, tileOf } from "./pieces.js";

export const HAND_SIZE = 5;
const ORIGIN = { x: 0, y: 0 };
const pointsOf = ({ x, y }) => [`${x},${y}`, `${x + 1},${y}`, `${x + 1},${y + 1}`, `${x},${y + 1}`];
const beside = ({ x, y }) => [
  { x, y: y - 1 },
  { x: x + 1, y },
  { x, y: y + 1 },
  { x: x - 1, y },
];

/** The symbols that lie at each point. */
export const quartersOf = (laid) =>
  groupBy(
    laid.flatMap((one) => pointsOf(one).map((point, corner) => ({ point, symbol: one.face[corner] }))),
    ({ point }) => point,
  );

/** The pad enters a tile for the `target`: a `cell`, or a `pile`. */
export function boardArea(position, { change, isWrong, scope, seat }, [target, setTarget]) {
  const laid = position.board.map(readPlacement);
  const knownAt = (cell, tiles) =>
    pointsOf(cell)
      .map((point) => quartersOf(tiles).get(point)?.[0].symbol ?? ".")
      .join("");
  const lift = (cell) =>
    change((draft) => {
      draft.board = draft.board.filter((text) => where(readPlacement(text)) !== where(cell));
    });
  /** The tiles that meet it take on its corners, so that a wrong one is mended in all at once. */
  function lay(cell, face) {
    const symbols = new Map(pointsOf(cell).map((point, corner) => [point, face[corner]]));
    const matched = (one) => pointsOf(one).map((point, corner) => symbols.get(point) ?? one.face[corner]);
    change((draft) => {
      const tiles = draft.board.map(readPlacement);
      if (!tiles.some((one) => where(one) === where(cell))) tiles.push(cell);
      draft.board = tiles.map((one) => `${matched(one).join("")}@${one.x},${one.y}`);
    });
    setTarget({ last: cell });
  }
  function addTo(pile, face) {
    change((draft) => {
      if (pile === "removed") draft.removed = [...listed(draft.removed), tileOf(face)];
      else draft.players[seat].hand = [...listed(draft.players[seat].hand), tileOf(face)];
    });
    if (pile === "removed" || listed(position.players[seat].hand).length + 1 >= HAND_SIZE) setTarget({});
  }

  const taken = new Map(laid.map((one) => [where(one), one]));
  const free = new Map(
    (laid.length ? laid.flatMap(beside) : [ORIGIN])
      .filter((cell) => !taken.has(where(cell)))
      .map((cell) => [where(cell), cell]),
  );
  const cell = target.cell ?? (!laid.length && !target.pile ? ORIGIN : null);
  const selected = cell && !target.isAgain && taken.get(where(cell));
  const isEntering = Boolean(target.pile || (cell && !selected));
  const known = isEntering && !target.pile && !target.isAgain ? knownAt(cell, laid) : BLANK;
  const pad = cornerPad(`${scope} ${target.pile ?? (cell && where(cell))}`, { known, disabled: !isEntering }, (face) =>
    target.pile ? addTo(target.pile, face) : lay(cell, face),
  );
  const tapFree = (spot) =>
    knownAt(spot, laid).includes(".") ? setTarget({ cell: spot, last: target.last }) : lay(spot, knownAt(spot, laid));
  const cells = [
    ...[...free.values()].map((spot) => ({
      ...spot,
      label: `Lay a tile at ${where(spot)}`,
      ontap: () => tapFree(spot),
    })),
    ...laid.map((one, index) => ({
      ...one,
      label: `Change the tile at ${where(one)}`,
      kind: isWrong("board", index) ? "wrong" : one === selected ? "selected" : "laid",
      ontap: () => setTarget({ cell: one, last: target.last }),
    })),
  ];
  const marks = isEntering && !target.pile ? [{ ...cell, face: pad.face, kind: "idea" }] : [];
  const wrong = laid.filter((_, index) => isWrong("board", index));
  const prompt = target.isAgain
    ? "Tap its corners, clockwise from the top left. The tiles round it change to match."
    : isEntering
      ? "Tap its corners, clockwise from the top left."
      : "Tap a free cell to lay a tile, or a tile to change it.";
  const alterations = selected && [
    button("Enter it again", () => setTarget({ ...target, isAgain: true })),
    button("Remove it", () => {
      lift(cell);
      setTarget({ last: target.last });
    }),
  ];
  return [
    board(scope, { laid, marks, cells, focus: wrong.length ? wrong : target.last ? [target.last] : [], isShort: true }),
    selected ? h("div", { class: "pad" }, tile(selected.face), alterations) : pad.controls,
    note(prompt),
  ];
}
