// The score sheet of a match. Every cell can be typed in, and an empty one is null.
import { listOf, optional, text, whole } from "../../library/shapes.js";
import { choice } from "../../parts/controls.js";
import { button, card, h, row, table } from "../../parts/dom.js";
import { minus, range, replaced, same, sum } from "../../parts/values.js";
import { remembered, showProblem } from "../../store/store.js";

const NO_SCORES = [[], [], [], []];
const NAMES = range(1, 4).map((number) => `Player ${number}`);
const MOST_UNDONE = 50;

export const dominoState = () =>
  remembered("domino", { hand: [], players: 2, names: NAMES, scores: NO_SCORES, earlier: [], adding: [] });

export const keptSheet = {
  name: "sheets",
  noun: "score sheet",
  shape: { players: whole(2, 4), names: listOf(text, 4), scores: listOf(listOf(optional(whole(-9999, 9999))), 4) },
  current() {
    const [{ players, names, scores }] = dominoState();
    return same([names, scores], [NAMES, NO_SCORES]) ? null : { players, names, scores };
  },
  covers: (one, other) =>
    same(one.names, other.names) &&
    other.scores.every((column, seat) =>
      column.every((score, round) => [null, one.scores[seat][round]].includes(score)),
    ),
  use: (sheet) => dominoState()[1]({ ...sheet, earlier: [] }),
  describe: ({ players, names, scores }) =>
    range(0, players - 1)
      .map((seat) => `${names[seat]}: ${minus(sum(scores[seat]))}`)
      .join(" · "),
};

const rescored = (state, scores) => ({ scores, earlier: [...state.earlier, state.scores].slice(-MOST_UNDONE) });

export function withScore(state, seat, score, round = state.scores[seat].length) {
  const column = range(0, Math.max(round, state.scores[seat].length - 1)).map((at) =>
    at === round ? score : (state.scores[seat][at] ?? null),
  );
  while (column.at(-1) === null) column.pop();
  return rescored(state, replaced(state.scores, seat, column));
}

export function scoreSheet(state, change) {
  const seats = range(0, state.players - 1);
  const rounds = Math.max(...seats.map((seat) => state.scores[seat].length));

  function scoreCell(seat, round) {
    const value = String(state.scores[seat][round] ?? "");
    function onchange({ target }) {
      const typed = target.value.trim().replace("−", "-");
      const isScore = /^([-+]?\d{1,4})?$/.test(typed);
      showProblem(isScore ? null : `“${typed}” is not a score: type a whole number, such as 19 or -6`);
      if (isScore) change((latest) => withScore(latest, seat, typed ? Number(typed) : null, round));
      else target.value = value;
    }
    return h("input", { value, "aria-label": `Score of ${state.names[seat]} in game ${round + 1}`, onchange });
  }
  function nameCell(seat) {
    const oninput = ({ target }) => change(({ names }) => ({ names: replaced(names, seat, target.value) }));
    return h("input", { value: state.names[seat], maxlength: 20, "aria-label": `Name of player ${seat + 1}`, oninput });
  }
  const rows = range(0, rounds).map((round) => [String(round + 1), ...seats.map((seat) => scoreCell(seat, round))]);
  const totals = ["Total", ...seats.map((seat) => h("b", { class: "total" }, minus(sum(state.scores[seat]))))];
  const undo = () =>
    change(({ scores, earlier }) => ({ scores: earlier.at(-1) ?? scores, earlier: earlier.slice(0, -1) }));
  return card(
    "Score sheet",
    choice("Players", range(2, 4), state.players, (players) => change({ players })),
    table(["Game", ...seats.map(nameCell)], [...rows, totals], { class: "sheet" }),
    row(
      button("Undo", undo, { disabled: !state.earlier.length, repeats: true }),
      button("New match", () => change((latest) => rescored(latest, NO_SCORES)), { disabled: !rounds }),
    ),
  );
}
