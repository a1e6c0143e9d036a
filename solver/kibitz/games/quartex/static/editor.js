// Setting up a Quartex table.
import { pieceButton, stepper, toggle } from "../../parts/controls.js";
import { button, h, row, say, spread } from "../../parts/dom.js";
import { counted, listed, range, size } from "../../parts/values.js";
import { passing } from "../../store/store.js";
import { boardArea, HAND_SIZE, quartersOf } from "./board-editor.js";
import { chip, faceWords, readPlacement, SYMBOLS, tile } from "./pieces.js";

const [TILES, STACK_SIZE] = [55, 10];

function blank({ players, seat, options }) {
  const hands = range(0, players - 1).map((other) => ({
    hand: other === seat ? [] : HAND_SIZE,
    chips: {},
    out: false,
  }));
  const removed = (TILES - Number(Boolean(options.starting_tile))) % players;
  return { game: "quartex", board: [], removed, to_move: seat, players: hands };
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
    const title = h("b", {}, say`${chip(symbol)} Who holds the ${counted(taken, `${name} chip`)}?`);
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

const rules = (_options, pick) =>
  pick("The board started", "starting_tile", [
    [false, "Empty"],
    [true, "With a tile"],
  ]);

function optionsOf({ players, removed }) {
  const usual = blank({ players: players.length, options: {} });
  return { starting_tile: size(removed) !== usual.removed };
}

const refit = (draft, { removed }) => (listed(draft.removed).length ? draft : { ...draft, removed });

export const editor = { blank, draw, missing, rules, optionsOf, refit };
