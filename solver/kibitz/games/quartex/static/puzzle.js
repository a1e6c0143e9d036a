// The board and hands of a Quartex puzzle that is solved by laying tiles.
import { card, h, note, spread } from "../../parts/dom.js";
import { faultNote } from "../../parts/faults.js";
import { same } from "../../parts/values.js";
import { asked } from "../../store/server.js";
import { lastKnown } from "../../store/store.js";
import { board, placing, where } from "./board.js";
import { chips, chipWorth, readCell, readPlacement, tile } from "./pieces.js";

function hands(table, lit) {
  const names = table.chips ? ["You", "Rival"] : ["Loose tiles"];
  const held = (name) => h("span", { class: `held ${lit.pieces.includes(name) ? "lit" : ""}` }, tile(name));
  const seat = (hand, index) =>
    spread(
      h(
        "div",
        {},
        h("b", {}, names[index]),
        table.chips && note(`Score ${table.scores[index]} `, chips(table.chips[index])),
      ),
      h("div", { class: "pieces" }, hand.map(held)),
    );
  return card(null, table.hands.map(seat), table.worth && spread(note("A chip is worth"), chipWorth(table.worth)));
}

export function tilesArea({ puzzle: { puzzle_id }, progress, enter, lit }) {
  const { value, error } = asked("/page/puzzle-table", { puzzle_id, attempt: progress.attempt });
  const known = lastKnown(`table ${puzzle_id}`, value && { table: value, attempt: progress.attempt });
  const fault = faultNote(error, "The board could not be brought up to date.");
  if (!known) return { board: fault };
  const { table, attempt } = known;
  const change = (next) => same(attempt, progress.attempt) && enter({ attempt: next });
  const { cells, asking } = placing(`${puzzle_id} ${attempt}`, table.options, ({ move }) => change([...attempt, move]));
  // Where there are cells to fill, their order does not matter, so any tile can be taken back.
  const liftable = (table.empty ? attempt : []).map((move) => ({
    ...readPlacement(move),
    kind: "laid",
    label: `Take back the tile at ${where(readPlacement(move))}`,
    ontap: () => change(attempt.filter((other) => other !== move)),
  }));
  const picture = board(puzzle_id, {
    laid: [...table.board, ...attempt].map(readPlacement),
    fresh: attempt.map(readPlacement),
    blanks: (table.empty ?? []).map(([x, y]) => ({ x, y })),
    cells: [...cells, ...liftable],
    lit: lit.cells.map(readCell),
    marks: lit.enters.map((move) => ({ ...readPlacement(move), kind: "idea" })),
    focus: lit.cells.length ? lit.cells.map(readCell) : undefined,
    isShort: true,
  });
  return { board: [fault, picture, asking], pieces: hands(table, lit) };
}
