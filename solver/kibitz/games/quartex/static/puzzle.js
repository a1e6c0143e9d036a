// The board and hands of a Quartex puzzle.
import { card, h, note } from "/static/parts/dom.js";
import { board, placing } from "./board.js";
import { chips, chipWorth, readPlacement, tile } from "./pieces.js";

export function puzzleArea(table, { puzzle, attempt }, update) {
  const scope = `${puzzle.puzzle_id} ${attempt}`;
  const { cells, asking } = placing(scope, table.options, ({ move }) => update({ attempt: [...attempt, move] }));
  const laid = [...table.board, ...attempt].map(readPlacement);
  const blanks = (table.empty ?? []).map(([x, y]) => ({ x, y }));
  const names = table.chips ? ["You", "Rival"] : ["Loose tiles"];
  return [
    board(puzzle.puzzle_id, { laid, fresh: attempt.map(readPlacement), blanks, cells, isShort: true }),
    asking,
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
