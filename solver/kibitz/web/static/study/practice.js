// "Practise my mistakes": each marked position again. An attempt is judged as the review judges, and is no move in the game.
import { button, card, columns, h, note, row, spread } from "../parts/dom.js";
import { capital, percent } from "../parts/values.js";
import { sentence } from "../parts/words.js";
import { asked } from "../store/server.js";
import { changeGame } from "./library.js";
import { choicesOf, isMarked, verdictMarks, verdictRows } from "./review.js";
import { studyOf } from "./study.js";
import { drawnTable } from "./table.js";

export function startPractice(game, ids) {
  changeGame(game.id, () => ({ practice: { ids } }));
  scrollTo(0, 0);
}

function judged({ record }, { verdict }, move) {
  if (move === verdict.played.move) return { value: verdict };
  if (move === verdict.better.move)
    return { value: { ...verdict, mark: "best", played: verdict.better, better: null } };
  return asked("/page/judge", { record, move, better: verdict.better.move });
}

function feedback(table, verdict) {
  const { played, better } = verdict;
  if (isMarked({ verdict })) {
    return h(
      "p",
      { class: "ruling fault" },
      `✗ That is ${percent(verdict.loss)} less likely to win than the best. Try another.`,
    );
  }
  return [
    h(
      "p",
      { class: "ruling" },
      better ? "✓ Good enough: that would not be marked." : "✓ Right: no move is clearly better.",
    ),
    h("p", { class: "versus" }, sentence(better ? played.versus : played.why, table), "."),
  ];
}

export function practiceScreen(game) {
  const { practice } = game;
  const setPractice = (now) => changeGame(game.id, () => ({ practice: now }));
  const { ids, index = 0, solved = 0, attempt, isShown } = practice;
  const stop = button("Back to the review", () => setPractice(null));
  const { choices } = choicesOf(game);
  if (!choices.length) return card("Practice", note("Dealing the position…"), row(stop));
  const choice = choices.find(({ id }) => id === ids[index]);
  if (!choice?.verdict?.better) {
    const again = button("Once more", () => setPractice({ ids }), { class: "primary" });
    return card("Practice", h("p", { class: "ruling" }, `You solved ${solved} of ${ids.length}.`), row(again, stop));
  }
  const study = studyOf(game, choice.parent);
  if (!study.isCurrent) return card("Practice", note("Dealing the position…"));
  const { value: verdict, error } = attempt ? judged(study, choice, attempt.move) : {};
  const isSolved = verdict && !isMarked({ verdict });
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
    marks: isShown ? verdictMarks(choice.verdict) : tried,
  });
  const next = () => setPractice({ ids, index: index + 1, solved: solved + Number(Boolean(isSolved)) });
  const waiting = attempt
    ? "Weighing your move…"
    : `In the game you made ${choice.verdict.mark === "inaccuracy" ? "an" : "a"} ${choice.verdict.mark} here. Find a better move.`;
  const panel = h(
    "section",
    { class: "card advice", "aria-live": "polite" },
    isShown
      ? verdictRows(study.table, choice.verdict)
      : verdict
        ? feedback(study.table, verdict)
        : note(error ? `${capital(error.message)}.` : waiting),
    row(
      isSolved || isShown
        ? button(index + 1 < ids.length ? "Next position" : "Finish", next, { class: "primary" })
        : button("Show the answer", () => setPractice({ ...practice, attempt: null, isShown: true })),
    ),
  );
  return columns(
    [spread(h("h2", { class: "turn" }, `Mistake ${index + 1} of ${ids.length}`), stop), drawn.main],
    [panel, drawn.side],
  );
}
