// One puzzle: its task, the area in which it is solved, hints from the attempt so far, and the verdict.
import { button, card, h, note, picture, row } from "../parts/dom.js";
import { shareLink } from "../parts/sheets.js";
import { capital, counted, same } from "../parts/values.js";
import { sentence } from "../parts/words.js";
import { asked, whenAnswered } from "../store/server.js";
import { lastKnown, remembered } from "../store/store.js";
import { kindNamed } from "./kinds.js";
import { progressOn } from "./progress.js";

const UNLIT = { pieces: [], cells: [], points: [], enters: [] };

/** A hint stays while it is being copied in, and goes once it is in or the attempt has gone back. */
function hintsFor({ puzzle_id, attempt, hinted }, kind) {
  if (!hinted || !same(attempt.slice(0, hinted.attempt.length), hinted.attempt)) return { steps: [], has_more: true };
  const from = kind.entries(hinted.attempt);
  const { value } = asked("/page/puzzle-hints", { puzzle_id, attempt: from, hints: hinted.count });
  const told = lastKnown(`hints ${puzzle_id} ${from}`, value) ?? { steps: [], has_more: true };
  const entries = kind.entries(attempt);
  if (same(entries, from)) return { ...told, count: hinted.count };
  const last = told.steps.at(-1);
  const isEntered = last?.enters.length > 0 && last.enters.every((part) => entries.includes(part));
  return { steps: isEntered || last?.deduction === "wrong entry" ? [] : told.steps, has_more: true };
}

/** The newest in full, with those before it folded away. */
function stepList(steps, kind, hide) {
  const step = ({ deduction, words }) => h("li", {}, h("b", {}, `${capital(deduction)}. `), sentence(words, kind));
  const earlier = steps.slice(0, -1);
  return [
    earlier.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, counted(earlier.length, "earlier step")),
        h("ol", { class: "steps" }, earlier.map(step)),
      ),
    steps.length > 0 &&
      h(
        "div",
        { class: "newest-step" },
        h("ol", { class: "steps", start: steps.length }, step(steps.at(-1))),
        button("×", hide, { "aria-label": "Hide the hint" }),
      ),
  ];
}

/** On a phone the hint floats, so the task gives up its room to the pieces that the hint would cover. */
function makeRoomForHint() {
  if (getComputedStyle(document.querySelector(".puzzle-help")).position !== "sticky") return;
  const below = document.querySelector(".task").getBoundingClientRect().bottom;
  if (below > 0) scrollBy(0, below);
}

/** What is saved says only that a verdict was asked for. Its words come from the server. */
function verdictOn(puzzle, progress, kind, change) {
  const entries = kind.entries(progress.attempt);
  if (!progress.verdict && !kind.isFull?.(puzzle, entries)) return null;
  const question = ["/page/puzzle-verdict", { puzzle_id: puzzle.puzzle_id, attempt: entries }];
  const { value } = asked(...question);
  if (value?.correct && !progress.solved) whenAnswered(...question, () => change({ solved: true }));
  return value && h("p", { class: "ruling" }, value.correct ? "✓ Solved!" : ["✗ ", sentence(value.why, kind), "."]);
}

/** It stands over the puzzle until it has been read, and beside it after that. */
function howToPlay(puzzle, kind) {
  const [{ kinds }, change] = remembered("puzzles-learnt", { kinds: [] });
  const { value: example } = asked("/page/puzzle-example", { kind: kind.name });
  const lesson = [
    h("p", { class: "rules" }, puzzle.rules),
    example && picture(example.svg, { class: "example", alt: "A small puzzle, and its answer" }),
    note(kind.controls),
  ];
  if (kinds.includes(kind.name))
    return { reminder: h("details", { class: "card" }, h("summary", {}, "How to play"), lesson) };
  const learnt = () => change((latest) => ({ kinds: [...latest.kinds, kind.name] }));
  return { lesson: card("How to play", lesson, row(button("Got it", learnt, { class: "primary" }))) };
}

export function solving(puzzle, onkey) {
  const kind = kindNamed(puzzle.kind);
  const [progress, update] = progressOn(puzzle);
  const { attempt } = progress;
  // A tap on a drawing that is out of date does nothing.
  const change = (changes) => update((latest) => (same(latest.attempt, attempt) ? changes : {}));
  const enter = (changes) => change({ verdict: false, ...(changes.attempt && { solved: false }), ...changes });
  const undo = () => enter({ attempt: attempt.slice(0, -1) });
  const hints = hintsFor(progress, kind);
  function hint() {
    makeRoomForHint();
    enter({ hinted: { attempt, count: (hints.count ?? 0) + 1 } });
  }
  const lit = hints.steps.at(-1) ?? UNLIT;
  const area = kind.area({ puzzle, progress, enter, lit });
  onkey((event) => {
    if (event.target.closest("input, dialog") || event.altKey) return;
    if (!event.ctrlKey && !event.metaKey) area.onkey?.(event);
    else if (event.key.toLowerCase() === "z") {
      event.preventDefault(); // Or the browser would undo in the box for an ID.
      if (!event.shiftKey) undo();
    }
  });
  const help = h(
    "section",
    { class: "card pinned-card puzzle-help", "data-key": "help", "aria-live": "polite" },
    stepList(hints.steps, kind, () => change({ hinted: null })),
    verdictOn(puzzle, progress, kind, change),
    row(
      button("Check", () => change({ verdict: true }), { class: "primary", disabled: !attempt.length }),
      button("Undo", undo, { disabled: !attempt.length, repeats: true }),
      button("Hint", hint, { disabled: !hints.has_more || progress.solved }),
      button("Link", () => shareLink(`puzzles?id=${puzzle.puzzle_id}`)),
    ),
  );
  const { lesson, reminder } = howToPlay(puzzle, kind);
  return {
    title: `${capital(puzzle.grade)} ${kind.label.toLowerCase()} puzzle`,
    main: [lesson, h("p", { class: "task" }, puzzle.task), area.board],
    aside: [area.pieces, help, reminder, h("p", { class: "note puzzle-id" }, `ID ${puzzle.puzzle_id}`)],
  };
}
