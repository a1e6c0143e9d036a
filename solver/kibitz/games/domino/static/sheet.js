// The score sheet of a match. Every cell can be typed in, and an empty one is null.
import { listOf, optional, text, whole } from "../../library/shapes.js";
import { choice } from "../../parts/controls.js";
import { button, card, h, row, table } from "../../parts/dom.js";
import { minus, range, replaced, same, sum } from "../../parts/values.js";
import { passing, remembered, showProblem } from "../../store/store.js";

const NO_SCORES = [[], [], [], []];
const NAMES = range(1, 4).map((number) => `Player ${number}`);
const MOST_UNDONE = 50;
const SCORE_OR_NOTHING = /^([-+]?\d{1,4})?$/;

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

const rescored = ({ scores: before, earlier }, scores) => ({
  scores,
  earlier: same(scores, before) ? earlier : [...earlier, before].slice(-MOST_UNDONE),
});
const undone = ({ scores, earlier }) => ({ scores: earlier.at(-1) ?? scores, earlier: earlier.slice(0, -1) });

function withScore(state, seat, score, round) {
  const column = range(0, Math.max(round, state.scores[seat].length - 1)).map((at) =>
    at === round ? score : (state.scores[seat][at] ?? null),
  );
  while (column.at(-1) === null) column.pop();
  return rescored(state, replaced(state.scores, seat, column));
}

/** In the seat's first empty cell, which then comes into sight. */
export function withAdded(state, seat, score) {
  const round = [...state.scores[seat], null].indexOf(null);
  passing("added score")[1]({ seat, round, when: performance.now() });
  return withScore(state, seat, score, round);
}

/** Null for an empty cell, and undefined for what is not a score. */
function scoreIn(typed) {
  const digits = typed.trim().replace("−", "-");
  if (SCORE_OR_NOTHING.test(digits)) return digits ? Number(digits) : null;
}

/** The cell that is being typed in, and its text. It holds until the cell is left, or anything else changes a score. */
function typing({ scores }) {
  const [draft, setDraft] = passing("typed score");
  return [draft && same(draft.scores, scores) ? draft : null, setDraft];
}

/** Each key takes the place of the one before it, so that a typed score is one step to undo. */
function withTyped(state, seat, round, typed) {
  const [draft, setDraft] = typing(state);
  const before = draft?.isStep && draft.seat === seat && draft.round === round ? undone(state) : state;
  const score = scoreIn(typed);
  const { scores, earlier } = score === undefined ? before : withScore(before, seat, score, round);
  setDraft({ seat, round, typed, scores, isStep: !same(scores, before.scores) });
  return { scores, earlier };
}

export function scoreSheet(state, change) {
  const seats = range(0, state.players - 1);
  const rounds = Math.max(...seats.map((seat) => state.scores[seat].length));
  const [draft, setDraft] = typing(state);
  const [added, setAdded] = passing("added score");
  if (added) setAdded(null); // Or a later visit would scroll to it too.

  function leave({ target: { value } }) {
    if (scoreIn(value) === undefined)
      showProblem(`“${value.trim()}” is not a score: type a whole number, such as 19 or -6`);
    else if (draft) showProblem(null);
    setDraft(null);
  }
  function scoreCell(seat, round) {
    const isHere = (cell) => cell?.seat === seat && cell.round === round;
    return h("input", {
      value: isHere(draft) ? draft.typed : String(state.scores[seat][round] ?? ""),
      "aria-label": `Score of ${state.names[seat]} in game ${round + 1}`,
      "data-result": isHere(added) && added.when,
      oninput: ({ target }) => change((latest) => withTyped(latest, seat, round, target.value)),
      onchange: leave,
      onblur: leave,
    });
  }
  function nameCell(seat) {
    const oninput = ({ target }) => change(({ names }) => ({ names: replaced(names, seat, target.value) }));
    return h("input", { value: state.names[seat], maxlength: 20, "aria-label": `Name of player ${seat + 1}`, oninput });
  }
  const rows = range(0, Math.max(rounds, draft?.round ?? 0)).map((round) => [
    String(round + 1),
    ...seats.map((seat) => scoreCell(seat, round)),
  ]);
  const totals = ["Total", ...seats.map((seat) => h("b", { class: "total" }, minus(sum(state.scores[seat]))))];
  return card(
    "Score sheet",
    choice("Players", range(2, 4), state.players, (players) => change({ players })),
    table(["Game", ...seats.map(nameCell)], [...rows, totals], { class: "sheet" }),
    row(
      button("Undo", () => change(undone), { disabled: !state.earlier.length, repeats: true }),
      button("New match", () => change((latest) => rescored(latest, NO_SCORES)), { disabled: !rounds }),
    ),
  );
}
