// Choosing a puzzle to solve, or some to print.
import { choice, heading } from "../parts/controls.js";
import { button, card, columns, h, note, row, spread } from "../parts/dom.js";
import { faultNote } from "../parts/faults.js";
import { offer } from "../parts/sheets.js";
import { anySeed } from "../parts/values.js";
import { bestTimes, bestTimesCard } from "../puzzles/best-times.js";
import { stopClock } from "../puzzles/clock.js";
import { GRADES, kindNamed, puzzleKinds, puzzleTitle, sizeChoice } from "../puzzles/kinds.js";
import { printing } from "../puzzles/printing.js";
import { currentId, dayOf, forgetProgress, makeCurrent, pathOf, startedPuzzles } from "../puzzles/progress.js";
import { solving } from "../puzzles/solving.js";
import { asked, whenAnswered } from "../store/server.js";
import { lastKnown, passing, remembered, saved } from "../store/store.js";

const TABS = [
  ["", "Solve"],
  ["print", "Print"],
];
const today = () => ({ day: dayOf(Date.now()) });
const addressOf = (puzzleId) => `#/${pathOf(puzzleId)}`;
const waitingNote = (text, attributes) => h("p", { class: "note", role: "status", ...attributes }, text);

// A puzzle that comes late must not take the place of one that was gone to since.
const choosing = () => passing("chosen puzzle");
addEventListener("hashchange", () => choosing()[1](null));

/** A newcomer starts on the gentlest of the first kind. */
const firstOfTheDay = () =>
  startedPuzzles().length || bestTimes().length ? today() : { kind: puzzleKinds()[0].name, above: 0 };

/** A function that asks for a puzzle and goes to it, a note of how that stands, and whether Next asked. */
function opener(startAtTheTop) {
  const [chosen, choose] = choosing();
  const { value, error } = chosen ? asked("/page/puzzle", chosen.request) : {};
  if (value)
    whenAnswered("/page/puzzle", chosen.request, () => {
      choose(null);
      makeCurrent(value.puzzle_id);
      location.hash = addressOf(value.puzzle_id);
      startAtTheTop();
    });
  function open(request) {
    error?.retry?.();
    choose({ request, at: Date.now() });
  }
  const result = { "data-result": chosen?.at };
  const outcome = faultNote(error, "The puzzle could not be made.", result);
  return [open, chosen && (outcome ?? waitingNote("Making the puzzle…", result)), "above" in (chosen?.request ?? {})];
}

function chooser(open, outcome) {
  const { kind = puzzleKinds()[0].name, grade = "easy" } = saved("puzzles") ?? {};
  const [form, change] = remembered("next-puzzle", { kind, grade, size: null });
  const { isSized } = kindNamed(form.kind);
  const fresh = () => open({ kind: form.kind, grade: form.grade, size: isSized ? form.size : null, seed: anySeed() });
  const byId = {
    placeholder: "Or type one from a book",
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
    h("label", { class: "choice" }, h("span", {}, "Puzzle ID"), h("input", byId)),
    outcome,
  );
}

function startedList(shownId) {
  function item({ puzzle_id, kind, grade, solved, at }) {
    const name = puzzleTitle({ kind, grade });
    const open = () => location.assign(addressOf(puzzle_id));
    function forgetWork() {
      stopClock();
      forgetProgress(puzzle_id);
    }
    const clear = () => offer("Clear your work on this puzzle?", name, [["Clear it", forgetWork]]);
    return h(
      "li",
      { "data-key": puzzle_id },
      spread(
        h(
          "div",
          {},
          h("b", {}, name),
          note(solved ? `✓ Solved · ${dayOf(at)}` : `Under way · ${dayOf(at)}`),
          h("p", { class: "note puzzle-id" }, `${puzzle_id.slice(0, 12)}…`),
        ),
        row(button("Open", open, { disabled: puzzle_id === shownId }), button("Clear", clear)),
      ),
    );
  }
  const started = startedPuzzles();
  return started.length > 0 && card("Your puzzles", h("ul", { class: "started" }, started.map(item)));
}

export function puzzleScreen({ tab, query, redirect, onkey, startAtTheTop }) {
  if (tab === "print") return [heading("Puzzles to print", "puzzles", TABS, tab), printing()];
  const shownToday = (puzzleId) => lastKnown(`puzzle shown on ${today().day}`, puzzleId);
  // A puzzle's address ends in its ID. Any other address is replaced by that, so nothing can change what it shows.
  const named = query.get("id") ?? new URLSearchParams(`id=${tab}`).get("id");
  const puzzle_id = named || shownToday() || currentId();
  const { value: puzzle, error } = asked("/page/puzzle", puzzle_id ? { puzzle_id } : firstOfTheDay());
  const isAtItsAddress = puzzle?.puzzle_id === tab;
  if (puzzle) shownToday(puzzle.puzzle_id);
  if (puzzle && !isAtItsAddress) redirect(addressOf(puzzle.puzzle_id));
  const absent = error
    ? card(null, faultNote(error, "The puzzle could not be opened."))
    : waitingNote("Opening the puzzle…");
  const [open, outcome, isNext] = opener(startAtTheTop);
  const next = {
    open: () => open({ kind: puzzle.kind, grade: puzzle.grade, above: puzzle.rating, seed: anySeed() }),
    outcome: isNext && outcome,
  };
  const { title = "Puzzles", main = absent, aside } = isAtItsAddress ? solving(puzzle, onkey, next) : {};
  return h(
    "div",
    { class: "stack puzzles" },
    heading(title, "puzzles", TABS),
    columns(main, [aside, chooser(open, !isNext && outcome), bestTimesCard(), startedList(tab)]),
  );
}
