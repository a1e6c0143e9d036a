// The position at the cursor, as its game draws it, and the score of a match.
import { card, h, table } from "../parts/dom.js";
import { minus, range } from "../parts/values.js";
import { litBy } from "../parts/words.js";

function matchCard({ game, frame, past, nameOf }) {
  const { players, games } = game.setup;
  const { results } = frame;
  const seats = range(0, players - 1);
  const rows = results.games.map((scores, index) => [
    `Game ${index + 1}`,
    ...seats.map((seat) => minus(scores?.[seat] ?? "?")),
  ]);
  const totals = [
    "Total",
    ...seats.map((seat) => h("b", {}, minus(results.totals?.[seat] ?? (rows.length ? "?" : 0)))),
  ];
  return card(
    `Game ${past.at(-1).deal} of ${games}`,
    table(["Match", ...seats.map(nameOf)], [...rows, totals], { class: "figures" }),
  );
}

/** docs/adding-a-game.md describes what a game's `draw` is given. */
export function drawnTable(study, { canMove, pick, play = (move) => pick({ move }), weighs = false, marks = [], lit }) {
  const { game, frame, scope, past, seat, nameOf } = study;
  if (!frame.view) return {};
  const scenes = past.filter((node) => node.deal === past.at(-1).deal).flatMap((node) => node.told?.scene ?? []);
  const options = canMove ? frame.options : [];
  const state = { view: frame.view, facts: frame.facts, options, marks, lit: lit ?? litBy([]), scenes };
  const drawn = study.table.draw(state, { seat, nameOf, scope: `${game.id} ${scope}`, pick, play, weighs });
  return { ...drawn, side: [game.setup.games > 1 && matchCard(study), drawn.side] };
}
