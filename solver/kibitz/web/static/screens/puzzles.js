// Solving puzzles, with hints a step at a time.
import { choice } from "../parts/controls.js";
import { button, card, columns, h, note, row } from "../parts/dom.js";
import { gamesWith } from "../parts/games.js";
import { shareLink } from "../parts/sheets.js";
import { anySeed, capital, same } from "../parts/values.js";
import { sentence } from "../parts/words.js";
import { asked, whenAnswered } from "../store/server.js";
import { lastKnown, passing, remembered, showProblem } from "../store/store.js";

function chooser(state, change, kinds, open) {
  const byId = {
    "aria-label": "Puzzle ID",
    placeholder: "Or type an ID from a book",
    onchange: ({ target }) => open({ puzzle_id: target.value }),
  };
  return card(
    "Another puzzle",
    choice(
      "Kind",
      kinds.map(({ name, label }) => [name, label]),
      state.kind,
      (kind) => change({ kind }),
    ),
    choice("Grade", ["easy", "medium", "hard"], state.grade, (grade) => change({ grade })),
    row(
      button("New puzzle", () => open({ kind: state.kind, grade: state.grade, seed: anySeed() }), { class: "primary" }),
      button("Puzzle of the day", () => open({ day: "today", id: new Date().toDateString() })),
    ),
    h("input", byId),
  );
}

function solving(state, change, kind) {
  const { puzzle, attempt, hints } = state;
  // What is saved says only that a verdict was asked for. Its words come from the server.
  const { value, error } = asked("/page/puzzle", {
    puzzle_id: puzzle.puzzle_id,
    attempt,
    hints,
    check: Boolean(state.verdict),
  });
  const known = lastKnown(`puzzle ${puzzle.puzzle_id}`, value && { table: value, attempt });
  const update = (changes) => change((latest) => (same(latest.attempt, attempt) ? { verdict: null, ...changes } : {}));
  const verdict = value?.verdict;
  const step = ({ deduction, words }) => h("li", {}, h("b", {}, `${capital(deduction)}. `), sentence(words, kind));
  const isCurrent = same(known?.attempt, attempt);
  const task = h(
    "div",
    {},
    h("h1", {}, `${capital(puzzle.grade)} ${kind.label.toLowerCase()} puzzle`),
    note(puzzle.task),
  );
  const help = h(
    "section",
    { class: "card", "aria-live": "polite" },
    row(
      button("Check", () => update({ verdict: true }), { class: "primary", disabled: !attempt.length }),
      button("Undo", () => update({ attempt: attempt.slice(0, -1) }), { disabled: !attempt.length, repeats: true }),
      button("Hint", () => update({ hints: hints + 1 }), { disabled: hints >= puzzle.steps.length }),
      button("Link", () => shareLink(`puzzles?id=${puzzle.puzzle_id}`)),
    ),
    error && h("p", { class: "fault" }, `${capital(error.message)}.`),
    verdict && h("p", { class: "ruling" }, verdict.correct ? "✓ Solved!" : ["✗ ", sentence(verdict.why, kind), "."]),
    hints > 0 && h("ol", { class: "steps" }, known?.table.steps.map(step)),
    h("details", {}, h("summary", {}, "The rules"), note(puzzle.rules)),
  );
  return {
    main: [task, known && kind.area(known.table, { ...state, attempt: known.attempt }, isCurrent ? update : () => {})],
    help,
  };
}

export function puzzleScreen({ query, redirect }) {
  const kinds = gamesWith("puzzles").flatMap(({ puzzles }) =>
    Object.entries(puzzles.kinds).map(([name, label]) => ({ ...puzzles, name, label })),
  );
  const fresh = { attempt: [], picked: [], hints: 0, verdict: null };
  const [state, change] = remembered("puzzles", { kind: kinds[0].name, grade: "easy", puzzle: null, ...fresh });
  const [opening, open] = passing("opening a puzzle", state.puzzle ? null : { day: "today" });
  const wanted = query.has("id") ? { puzzle_id: query.get("id") } : opening;
  if (wanted) {
    whenAnswered("/api/puzzle", wanted, ({ value: { id: _, ...puzzle } = {}, error }) => {
      open(null);
      redirect("#/puzzles");
      if (error) showProblem(`${wanted.puzzle_id === undefined ? "" : "puzzle ID: "}${error.message}`);
      else change((latest) => (latest.puzzle?.puzzle_id === puzzle.puzzle_id ? {} : { puzzle, ...fresh }));
    });
  }
  const { main = h("h1", {}, "Puzzles"), help } = state.puzzle
    ? solving(
        state,
        change,
        kinds.find(({ name }) => name === state.puzzle.kind),
      )
    : {};
  return columns(main, [help, chooser(state, change, kinds, open), wanted && note("Making the puzzle…")]);
}
