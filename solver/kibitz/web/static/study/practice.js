// "Practise my mistakes": each marked position again. An attempt is judged as the review judges, and is no move in the game.
import { button, card, columns, h, note, row, spread } from "../parts/dom.js";
import { reasonOf } from "../parts/hints.js";
import { sentence } from "../parts/words.js";
import { asked } from "../store/server.js";
import { changeGame } from "./library.js";
import { lossWords, onTheBoard, verdictRows } from "./review.js";
import { studyOf } from "./study.js";
import { drawnTable } from "./table.js";
import { choicesOf, isByPoints, isMarked, judgeNext } from "./verdicts.js";

const TASKS = {
  inaccuracy: "In the game your move here was an inaccuracy. Find a better one.",
  mistake: "In the game your move here was a mistake. Find a better one.",
  blunder: "In the game your move here was a blunder. Find a better one.",
};

export function startPractice(game, ids) {
  changeGame(game.id, () => ({ practice: { ids } }));
}

function judged({ record }, { verdict }, move) {
  if (move === verdict.played.move) return { value: verdict };
  if (move === verdict.better.move)
    return { value: { ...verdict, mark: "best", played: verdict.better, better: null } };
  return asked("/page/judge", { record, move, better: verdict.better.move });
}

/** Where the mistake threw a chance away, it is enough to keep that chance. */
const solves = (verdict, mistake) => !isMarked({ verdict }) || (isByPoints(verdict) && !isByPoints(mistake));

function feedback(table, verdict, mistake) {
  if (!solves(verdict, mistake)) return h("p", { class: "ruling fault" }, `✗ ${lossWords(verdict)} Try another.`);
  if (isMarked({ verdict })) return h("p", { class: "ruling" }, "✓ Right, though another move scores more points.");
  const praise = verdict.better ? "✓ Good enough: that would not be marked." : "✓ Right: no move is clearly better.";
  return [h("p", { class: "ruling" }, praise), reasonOf(verdict.played, table)];
}

export function practiceScreen(game) {
  const { practice } = game;
  const setPractice = (now) => changeGame(game.id, () => ({ practice: now }));
  const { ids, index = 0, solved = 0, attempt, isShown } = practice;
  const stop = button("Back to the review", () => setPractice(null));
  const { choices } = choicesOf(game);
  if (!choices.length) return card("Practice", note("Dealing the position…"), row(stop));
  const choice = choices.find(({ id }) => id === ids[index]);
  if (choice && !choice.verdict) {
    judgeNext(studyOf(game, choice.parent), choices);
    return card("Practice", note("Dealing the position…"), row(stop));
  }
  if (!choice?.verdict.better) {
    const again = button("Once more", () => setPractice({ ids }), { class: "primary" });
    return card("Practice", h("p", { class: "ruling" }, `You solved ${solved} of ${ids.length}.`), row(again, stop));
  }
  const study = studyOf(game, choice.parent);
  if (!study.isCurrent) return card("Practice", note("Dealing the position…"));
  const { value: verdict, error } = attempt ? judged(study, choice, attempt.move) : {};
  const isSolved = verdict && solves(verdict, choice.verdict);
  const tried = attempt
    ? [
        {
          parts: attempt,
          kind: verdict ? (isSolved ? "hint" : "played") : "idea",
          label: verdict ? (isSolved ? "✓" : "✗") : "…",
        },
      ]
    : [];
  const pick = (option) => setPractice({ ...practice, attempt: option });
  const drawn = drawnTable(study, {
    canMove: !isSolved && !isShown,
    pick,
    ...(isShown ? onTheBoard(choice.verdict) : { marks: tried }),
  });
  const next = () => setPractice({ ids, index: index + 1, solved: solved + Number(Boolean(isSolved)) });
  const waiting = attempt ? "Weighing your move…" : (TASKS[choice.verdict.mark] ?? TASKS.inaccuracy);
  const panel = h(
    "section",
    { class: "card advice pinned-card", "aria-live": "polite" },
    isShown
      ? verdictRows(study.table, choice.verdict)
      : verdict
        ? feedback(study.table, verdict, choice.verdict)
        : note(error ? sentence(error.message) : waiting),
    row(
      isSolved || isShown
        ? button(index + 1 < ids.length ? "Next position" : "Finish", next, { class: "primary" })
        : button("Show the answer", () => setPractice({ ...practice, attempt: null, isShown: true })),
    ),
  );
  const shown = columns(
    [
      spread(h("h2", { class: "turn", "data-result": String(index) }, `Mistake ${index + 1} of ${ids.length}`), stop),
      drawn.main,
    ],
    [panel, drawn.side],
  );
  return h("div", { class: "study" }, shown);
}
