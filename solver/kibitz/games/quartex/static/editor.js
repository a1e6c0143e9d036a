// Setting up a Quartex table. A cell's neighbours settle its shared corners, so most tiles take a tap or two more.
import { pieceButton, stepper, toggle } from "/static/parts/controls.js";
import { button, h, note, row, spread } from "/static/parts/dom.js";
import { counted, groupBy, listed, range, size } from "/static/parts/values.js";
import { passing } from "/static/store/store.js";
import { board, where } from "./board.js";
import { BLANK, cornerPad } from "./corners.js";
import { chip, faceWords, readPlacement, SYMBOLS, tile, tileOf } from "./pieces.js";

const [TILES, HAND_SIZE, STACK_SIZE] = [55, 5, 10];
const ORIGIN = { x: 0, y: 0 };
const pointsOf = ({ x, y }) => [`${x},${y}`, `${x + 1},${y}`, `${x + 1},${y + 1}`, `${x},${y + 1}`];
const beside = ({ x, y }) => [
  { x, y: y - 1 },
  { x: x + 1, y },
  { x, y: y + 1 },
  { x: x - 1, y },
];

function blank({ players, seat, options }) {
  const hands = range(0, players - 1).map((other) => ({
    hand: other === seat ? [] : HAND_SIZE,
    chips: {},
    out: false,
  }));
  const removed = (TILES - Number(Boolean(options.starting_tile))) % players;
  return { game: "quartex", board: [], removed, to_move: seat, players: hands };
}

/** The symbols that lie at each point. */
const quartersOf = (laid) =>
  groupBy(
    laid.flatMap((one) => pointsOf(one).map((point, corner) => ({ point, symbol: one.face[corner] }))),
    ({ point }) => point,
  );

function boardArea(position, { change, isWrong, scope, seat }, [target, setTarget]) {
  const laid = position.board.map(readPlacement);
  const knownAt = (cell, tiles) =>
    pointsOf(cell)
      .map((point) => quartersOf(tiles).get(point)?.[0].symbol ?? ".")
      .join("");
  const lift = (cell) =>
    change((draft) => {
      draft.board = draft.board.filter((text) => where(readPlacement(text)) !== where(cell));
    });
  function lay(cell, face) {
    lift(cell);
    change((draft) => draft.board.push(`${face}@${cell.x},${cell.y}`));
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
  const selected = cell && taken.get(where(cell));
  const isEntering = Boolean(target.pile || (cell && !selected));
  const known = isEntering && !target.pile ? knownAt(cell, laid) : BLANK;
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
  const prompt = isEntering
    ? "Tap its corners, clockwise from the top left."
    : "Tap a free cell to lay a tile, or a tile to change it.";
  const alterations = selected && [
    button("Enter it again", () => lift(cell)),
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

function pile(title, tiles, { onadd, isAdding, onremove, isWrong, most }) {
  const held = (name, index) =>
    pieceButton(tile(name), () => onremove(index), undefined, {
      "aria-label": `Remove ${faceWords(name)}`,
      class: `piece ${isWrong(index) ? "wrong" : ""}`,
    });
  const add = button("+", onadd, {
    "aria-label": `Add to ${title.toLowerCase()}`,
    "aria-pressed": String(isAdding),
    disabled: tiles.length >= most,
  });
  return h(
    "div",
    { class: "pile", role: "group", "aria-label": title, "data-key": title },
    h("b", {}, title),
    h("div", { class: "pieces" }, tiles.map(held), add),
  );
}

/** Only for the symbols that the board has completed, or that somebody holds. */
function chipRows(position, { change, nameOf, isWrong }) {
  const complete = [...quartersOf(position.board.map(readPlacement)).values()].filter(
    (quarters) => quarters.length === 4,
  );
  return Object.entries(SYMBOLS).map(([symbol, name]) => {
    const taken = Math.min(complete.filter(([quarter]) => quarter.symbol === symbol).length, STACK_SIZE);
    const held = position.players.map((player) => player.chips[symbol] ?? 0);
    const isOff =
      held.reduce((left, count) => left - count, taken) !== 0 &&
      position.players.some((_, seat) => isWrong("players", seat, "chips"));
    const counter = (count, seat) =>
      row(
        nameOf(seat),
        stepper(`${nameOf(seat)}: ${name} chips`, count, [0, STACK_SIZE], (now) =>
          change((draft) => {
            draft.players[seat].chips[symbol] = now;
          }),
        ),
      );
    const title = h("b", {}, chip(symbol), ` Who holds the ${counted(taken, `${name} chip`)}?`);
    return (
      (taken > 0 || held.some(Boolean)) &&
      h("div", { class: `pile ${isOff ? "wrong" : ""}`, "data-key": symbol }, title, row(held.map(counter)))
    );
  });
}

function draw(position, tools) {
  const { change, seat, nameOf, isWrong, scope } = tools;
  const targeting = passing(`target ${scope}`, {});
  const [target, setTarget] = targeting;
  const adding = (name) => ({
    isAdding: target.pile === name,
    onadd: () => setTarget({ pile: name, last: target.last }),
  });
  const rival = (player, other) =>
    spread(
      h("b", {}, nameOf(other)),
      other !== seat &&
        row(
          "tiles",
          stepper(`Tiles of ${nameOf(other).toLowerCase()}`, size(player.hand), [0, HAND_SIZE], (count) =>
            change((draft) => {
              draft.players[other].hand = count;
            }),
          ),
        ),
      toggle("Out", player.out, (out) =>
        change((draft) => {
          draft.players[other].out = out;
        }),
      ),
    );
  const removed = listed(position.removed);
  return {
    main: [
      boardArea(position, tools, targeting),
      pile("Your hand", listed(position.players[seat].hand), {
        ...adding("hand"),
        most: HAND_SIZE,
        isWrong: (index) => isWrong("players", seat, "hand", index),
        onremove: (index) => change((draft) => draft.players[seat].hand.splice(index, 1)),
      }),
      pile("Removed tiles", removed, {
        ...adding("removed"),
        most: TILES,
        isWrong: (index) => isWrong("removed", index),
        onremove: (index) => change((draft) => draft.removed.splice(index, 1)),
      }),
      !removed.length &&
        row(
          "Or face down:",
          stepper("Removed face down", size(position.removed), [0, TILES], (count) =>
            change((draft) => {
              draft.removed = count;
            }),
          ),
        ),
    ],
    side: [chipRows(position, tools), position.players.map(rival)],
  };
}

const missing = ({ players }, seat) => (listed(players[seat].hand).length ? null : "Add the tiles of your hand.");

export const editor = { blank, draw, missing };
