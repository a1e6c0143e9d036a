// Choosing a puzzle to solve, or some to print.
import { choice, heading } from "../parts/controls.js";
import { button, card, columns, h, note, row, spread } from "../parts/dom.js";
import { offer } from "../parts/sheets.js";
import { anySeed, capital } from "../parts/values.js";
import { GRADES, kindNamed, puzzleKinds, sizeChoice } from "../puzzles/kinds.js";
import { printing } from "../puzzles/printing.js";
import { currentId, dayOf, forgetProgress, makeCurrent, startedPuzzles } from "../puzzles/progress.js";
import { solving } from "../puzzles/solving.js";
import { asked, whenAnswered } from "../store/server.js";
import { passing, remembered, saved, showProblem } from "../store/store.js";

const TABS = [
  ["", "Solve"],
  ["print", "Print"],
];
const today = () => ({ day: dayOf(Date.now()) });

function chooser(open) {
  const { kind = puzzleKinds()[0].name, grade = "easy" } = saved("puzzles") ?? {};
  const [form, change] = remembered("next-puzzle", { kind, grade, size: null });
  const { isSized } = kindNamed(form.kind);
  const fresh = () => open({ kind: form.kind, grade: form.grade, size: isSized ? form.size : null, seed: anySeed() });
  const byId = {
    "aria-label": "Puzzle ID",
    placeholder: "Or type an ID from a book",
    onchange: ({ target }) => target.value.trim() && open({ puzzle_id: target.value }),
  };
  const kinds = puzzleKinds().map(({ name, label }) => [name, label]);
  return card(
    "Another puzzle",
    choice("Kind", kinds, form.kind, (kind) => change({ kind })),
    choice("Grade", GRADES, form.grade, (grade) => change({ grade })),
    isSized && sizeChoice(form.size, (size) => change({ size })),
    row(
      button("New puzzle", fresh, { class: "primary" }),
      button("Puzzle of the day", () => open(today())),
    ),
    h("input", byId),
  );
}

function startedList(shownId, open) {
  function item({ puzzle_id, kind, grade, solved, at }) {
    const name = `${capital(grade)} ${kindNamed(kind).label.toLowerCase()}`;
    const clear = () => offer(`Clear your work on this puzzle?`, name, [["Clear it", () => forgetProgress(puzzle_id)]]);
    return h(
      "li",
      { "data-key": puzzle_id },
      spread(
        h(
          "div",
          {},
          h("b", {}, name),
          note(`${solved ? "✓ Solved" : "Under way"} · ${dayOf(at)}`),
          h("p", { class: "note puzzle-id" }, `${puzzle_id.slice(0, 12)}…`),
        ),
        row(
          button("Open", () => open({ puzzle_id }), { disabled: puzzle_id === shownId }),
          button("Clear", clear),
        ),
      ),
    );
  }
  const started = startedPuzzles();
  return started.length > 0 && card("Your puzzles", h("ul", { class: "started" }, started.map(item)));
}

export function puzzleScreen({ tab, query, redirect, onkey, startAtTheTop }) {
  if (tab === "print") return [heading("Puzzles to print", "puzzles", TABS, tab), printing()];
  const shownId = currentId();
  const [opening, open] = passing(`opening a puzzle on ${today().day}`, shownId ? null : today());
  const wanted = query.has("id") ? { puzzle_id: query.get("id") } : opening;
  if (wanted) {
    whenAnswered("/page/puzzle", wanted, ({ value, error }) => {
      if (error) showProblem(`${wanted.puzzle_id === undefined ? "" : "puzzle ID: "}${error.message}`);
      else {
        makeCurrent(value.puzzle_id);
        startAtTheTop();
      }
      open(null);
      redirect("#/puzzles");
    });
  }
  const puzzle = shownId && asked("/page/puzzle", { puzzle_id: shownId }).value;
  const { title = "Puzzles", main, aside } = puzzle ? solving(puzzle, onkey) : {};
  const waiting = wanted && h("p", { class: "note", role: "status" }, "Making the puzzle…");
  return h(
    "div",
    { class: "stack puzzles" },
    heading(title, "puzzles", TABS),
    columns(main, [aside, chooser(open), waiting, startedList(shownId, open)]),
  );
}
