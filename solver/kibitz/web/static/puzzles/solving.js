// One puzzle: its task, the area in which it is solved, hints from the attempt so far, and the verdict.
import { button, card, h, note, picture, row, spread } from "../parts/dom.js";
import { faultNote } from "../parts/faults.js";
import { shareLink } from "../parts/sheets.js";
import { capital, same } from "../parts/values.js";
import { sentence } from "../parts/words.js";
import { asked, whenAnswered } from "../store/server.js";
import { lastKnown, remembered } from "../store/store.js";
import { bestLike, keepIfBest } from "./best-times.js";
import { clock, clockSetting, clockText, stopClock } from "./clock.js";
import { kindNamed, puzzleTitle } from "./kinds.js";
import { pathOf, progressOn } from "./progress.js";
import { canUndo, entered, redone, undone } from "./undoing.js";

const UNLIT = { pieces: [], cells: [], points: [], enters: [] };
const NO_HINTS = { steps: [], has_more: true };

/** A hint stays while it is being copied in. It goes once it is in, the attempt has gone back, or all is solved. */
function hintsFor({ puzzle_id, attempt, hinted, solved }, kind) {
  if (solved || !hinted || !same(attempt.slice(0, hinted.attempt.length), hinted.attempt)) return NO_HINTS;
  const from = kind.entries(hinted.attempt);
  const { value, error } = asked("/page/puzzle-hints", { puzzle_id, attempt: from, hints: hinted.count });
  const told = lastKnown(`hints ${puzzle_id} ${from}`, value) ?? NO_HINTS;
  const entries = kind.entries(attempt);
  if (same(entries, from)) return { ...told, error, count: hinted.count, isAllFound: value?.steps.length === 0 };
  const last = told.steps.at(-1);
  const isEntered = last?.enters.length > 0 && last.enters.every((part) => entries.includes(part));
  return { steps: isEntered || last?.deduction === "wrong entry" ? [] : told.steps, has_more: true, error };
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
        h("summary", {}, earlier.length === 1 ? "1 earlier step" : `${earlier.length} earlier steps`),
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

/** On a phone the help floats, so the task gives up its room to the pieces that the help would cover. */
function makeRoomForHelp() {
  if (getComputedStyle(document.querySelector(".puzzle-help")).position !== "sticky") return;
  const below = document.querySelector(".task").getBoundingClientRect().bottom;
  if (below > 0) scrollBy(0, below);
}

/** Only the first solving is timed. */
function finish({ puzzle_id, kind, grade }, change) {
  stopClock();
  change(({ seconds, used_hints }) => {
    if (seconds === null) return { solved: true, hinted: null };
    const took = Math.floor(seconds);
    keepIfBest({ kind, grade, used_hints, seconds: took, puzzle_id });
    return { solved: true, hinted: null, seconds: null, took };
  });
}

/** What is saved says only that a verdict was asked for. Its words come from the server. */
function verdictOn(puzzle, progress, kind, change) {
  const entries = kind.entries(progress.attempt);
  if (!progress.verdict && !progress.solved && !kind.isFull?.(puzzle, entries)) return {};
  const question = ["/page/puzzle-verdict", { puzzle_id: puzzle.puzzle_id, attempt: entries }];
  const answer = asked(...question);
  if (answer.value?.correct && !progress.solved) whenAnswered(...question, () => finish(puzzle, change));
  return answer;
}

function ruling({ is_unfinished, why }, kind) {
  return h("p", { class: "ruling" }, !is_unfinished && "✗ ", sentence(why, kind));
}

function timeTaken(progress) {
  if (progress.took === null || !clockSetting()[0].isShown) return null;
  const time = progress.used_hints ? `${clockText(progress.took)}, with hints` : clockText(progress.took);
  return note(bestLike(progress)?.puzzle_id === progress.puzzle_id ? `${time}: your best` : time);
}

const solvedRow = (progress, onnext) =>
  spread(
    h("div", { class: "solved" }, h("p", { class: "ruling" }, "✓ Solved!"), timeTaken(progress)),
    button("Next", onnext, { class: "primary", title: "A slightly harder puzzle" }),
  );

/** It stands over the puzzle until it has been read, and beside it after that. */
function howToPlay(puzzle, kind) {
  const [{ kinds }, change] = remembered("puzzles-learnt", { kinds: [] });
  const { value: example, error } = asked("/page/puzzle-example", { kind: kind.name });
  const lesson = [
    h("p", { class: "rules" }, puzzle.rules),
    example && picture(example.svg, { class: "example", alt: "A small puzzle, and its answer" }),
    faultNote(error, "The example could not be drawn."),
    note(kind.controls),
  ];
  if (kinds.includes(kind.name))
    return { reminder: h("details", { class: "card" }, h("summary", {}, "How to play"), lesson) };
  const learnt = () => change((latest) => ({ kinds: [...latest.kinds, kind.name] }));
  return { lesson: card("How to play", lesson, row(button("Got it", learnt, { class: "primary" }))) };
}

/** `next` has what a tap on Next does, and a note of how that stands. */
export function solving(puzzle, onkey, next) {
  const kind = kindNamed(puzzle.kind);
  const [progress, update] = progressOn(puzzle);
  const { attempt } = progress;
  // A tap on a drawing that is out of date does nothing.
  const change = (changes) => update((latest) => (same(latest.attempt, attempt) ? changes(latest) : {}));
  const undo = () => change((latest) => (canUndo(latest) ? undone(latest) : {}));
  const redo = () => change((latest) => (latest.redos.length ? redone(latest) : {}));
  const hints = hintsFor(progress, kind);
  const verdict = verdictOn(puzzle, progress, kind, change);
  function check() {
    makeRoomForHelp();
    verdict.error?.retry?.();
    change(() => ({ verdict: true }));
  }
  function hint() {
    makeRoomForHelp();
    hints.error?.retry?.();
    const count = hints.count ? hints.count + (hints.error ? 0 : 1) : 1; // One that failed is not skipped.
    change(() => ({ verdict: false, hinted: { attempt, count }, used_hints: true }));
  }
  // What was asked for last is lit.
  const named = (progress.verdict && verdict.value) || hints.steps.at(-1) || verdict.value;
  const area = kind.area({
    puzzle,
    progress,
    enter: (work) => change((latest) => entered(latest, work)),
    select: (picked) => change(() => ({ picked, verdict: false })), // It is no step to undo.
    lit: { ...UNLIT, ...named },
  });
  onkey((event) => {
    if (event.target.closest("input, dialog") || event.altKey) return;
    if (!event.ctrlKey && !event.metaKey) area.onkey?.(event);
    else if (event.key.toLowerCase() === "z") {
      event.preventDefault(); // Or the browser would undo in the box for an ID.
      (event.shiftKey ? redo : undo)();
    }
  });
  const help = h(
    "section",
    { class: "card pinned-card puzzle-help", "data-key": "help", "aria-live": "polite" },
    stepList(hints.steps, kind, () => change(() => ({ hinted: null }))),
    hints.isAllFound && !verdict.value && h("p", { class: "ruling" }, "Nothing is left to find. Tap Check."),
    faultNote(hints.error, "The hint could not be worked out."),
    verdict.value && (verdict.value.correct ? solvedRow(progress, next.open) : ruling(verdict.value, kind)),
    next.outcome,
    faultNote(verdict.error, "Your answer could not be checked."),
    h(
      "div",
      { class: "puzzle-buttons" },
      button("Check", check, { class: "primary", disabled: !attempt.length }),
      button("Undo", undo, { disabled: !canUndo(progress), repeats: true }),
      button("Redo", redo, { disabled: !progress.redos.length, repeats: true }),
      button("Hint", hint, { disabled: !hints.has_more || progress.solved }),
    ),
  );
  const address = h(
    "div",
    { class: "puzzle-address" },
    h("p", { class: "note puzzle-id" }, `Rating ${puzzle.rating} · Puzzle ID: ${puzzle.puzzle_id}`),
    button("Link", () => shareLink(pathOf(puzzle.puzzle_id))),
  );
  const { lesson, reminder } = howToPlay(puzzle, kind);
  return {
    title: puzzleTitle(puzzle),
    main: [
      lesson,
      h("div", { class: "task" }, h("p", {}, puzzle.task), clock(puzzle, progress, Boolean(lesson))),
      area.board,
    ],
    aside: [area.pieces, help, reminder, address],
  };
}
