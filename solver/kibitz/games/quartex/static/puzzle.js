// The board and hands of a Quartex puzzle.
import { card, h, note } from "/static/parts/dom.js";
import { createBoard } from "./board.js";
import { chips, chipWorth, tile } from "./pieces.js";

function draw(board, table, state, update) {
  const onmove = (move) => update({ attempt: [...state.attempt, move] });
  board.draw({
    laid: [...table.board, ...state.attempt],
    fresh: state.attempt,
    empty: table.empty,
    options: table.options,
    onmove,
  });
  const names = table.chips ? ["You", "Rival"] : ["Loose tiles"];
  return [
    board.element,
    card(
      null,
      table.hands.map((hand, seat) =>
        h(
          "div",
          { class: "heading" },
          h(
            "div",
            {},
            h("b", {}, names[seat]),
            table.chips && note(`Score ${table.scores[seat]} `, chips(table.chips[seat])),
          ),
          h("div", { class: "pieces" }, hand.map(tile)),
        ),
      ),
      table.worth && h("div", { class: "heading" }, note("A chip is worth"), chipWorth(table.worth)),
    ),
  ];
}

export function puzzleArea(visit) {
  const board = createBoard(visit);
  board.element.classList.add("short");
  return (table, state, update) => draw(board, table, state, update);
}
