// The review. It opens with the worst move, and puts any move on the board beside the better one.
import { chance, litFor } from "../parts/advice.js";
import { statusBadge } from "../parts/controls.js";
import { button, h, note, row, spread } from "../parts/dom.js";
import { reasonOf } from "../parts/hints.js";
import { capital, counted, percent, sum } from "../parts/values.js";
import { sentence } from "../parts/words.js";
import { enterMove } from "./entering.js";
import { graph } from "./graph.js";
import { entryName } from "./mending.js";
import { goTo } from "./study.js";
import { pathTo } from "./tree.js";
import { isByPoints, isMarked, judgeNext, SIGNS, worstOf } from "./verdicts.js";

const pointsOf = (points) => counted(Math.round(points), "point");

/** What the board shows of a verdict. */
export function onTheBoard({ played, better, status }) {
  const mark = (hinted, kind) => ({
    parts: hinted.parts,
    kind,
    label: chance(status, hinted.win),
    proven: status === "proven",
  });
  const marks = better ? [mark(played, "played"), mark(better, "hint")] : [mark(played, "hint")];
  return { marks, lit: litFor(played) };
}

export function lossWords(verdict) {
  if (!isByPoints(verdict)) return `That move gives up ${percent(verdict.loss)} of the chance to win.`;
  return verdict.status === "proven"
    ? `The game is decided either way, but that move gives up ${pointsOf(verdict.points)}.`
    : `The game is all but decided, but that move gives up about ${pointsOf(verdict.points)}.`;
}

/** The move that was played, and the better one with `action` beside it. */
export function verdictRows(table, verdict, action) {
  const { played, better, status } = verdict;
  const line = (name, hinted, ...more) =>
    h(
      "div",
      { class: `verdict ${hinted === played && better ? "played" : ""}` },
      h("b", {}, name),
      h("span", { class: "move" }, table.label(hinted.parts)),
      h("span", { class: "odds" }, h("b", {}, chance(status, hinted.win))),
      more,
    );
  return [
    line("Played", played, statusBadge(status)),
    reasonOf(played, table),
    better && isByPoints(verdict) && note(lossWords(verdict)),
    better && line("Better", better, action),
  ];
}

function verdictCard(study, current, next) {
  const { mark, better } = current.verdict;
  const tryIt = button("Try it", () => enterMove(study, better.move, { side: true }), { class: "primary" });
  const title = `${SIGNS[mark] ?? ""} ${capital(entryName(study.game, current))}: ${mark}`;
  return h(
    "section",
    { class: "card advice pinned-card", "data-key": "verdict" },
    h(
      "div",
      { class: "advice-heading" },
      h("h3", {}, title.trim()),
      next && next !== current && button("Next mistake", () => goTo(study, next.parent), { repeats: true }),
    ),
    verdictRows(study.table, current.verdict, tryIt),
  );
}

function averages(choices) {
  const verdicts = choices.map(({ verdict }) => verdict);
  const loss = (100 * sum(verdicts.map((verdict) => verdict.loss))) / verdicts.length;
  const points = verdicts.filter(isByPoints).map((verdict) => verdict.points);
  return [
    h("p", {}, `On average, each of your moves gave up ${loss.toFixed(1)}% of the chance to win.`),
    sum(points) >= 1 && h("p", {}, `Once the game was decided, you gave up about ${pointsOf(sum(points))} in all.`),
  ];
}

function worstMove(study, worst, isComplete) {
  const name = entryName(study.game, worst);
  const show = button("Show it", () => goTo(study, worst.parent), { class: "primary" });
  return [
    h("h3", {}, isComplete ? `Your worst move was ${name}` : `Your worst move so far is ${name}`),
    verdictRows(study.table, worst.verdict, show),
  ];
}

/** The cards, and what the board shows. With `isAskedFor`, the review is brought into sight. */
export function review(study, choices, { onpractise, isAskedFor }) {
  const error = judgeNext(study, choices);
  const current = choices.find((choice) => choice.parent === study.cursor && choice.verdict);
  const [judged, marked, worst] = [
    choices.filter(({ verdict }) => verdict),
    choices.filter(isMarked),
    worstOf(choices),
  ];
  const isComplete = judged.length === choices.length;
  const depth = pathTo(study.game, study.cursor).length;
  const next = marked.find((choice) => pathTo(study.game, choice.parent).length > depth) ?? marked[0];
  const progress = isComplete
    ? `${counted(marked.length, "move")} marked`
    : `${judged.length} of ${choices.length} moves judged…`;
  const summary = h(
    "section",
    { class: "card review", "data-key": "review", "data-result": isAskedFor && !current && "review" },
    spread(h("h2", {}, "Review"), note(error ? sentence(error.message) : progress)),
    worst && worst !== current && worstMove(study, worst, isComplete),
    judged.length > 0 && averages(judged),
    choices.length > 0
      ? [
          graph(study, choices, current ?? worst),
          note("This is your chance after each choice, from what you could see. Slide it along, and tap a point."),
        ]
      : note("You have made no choice yet."),
    marked.length > 0 && row(button("Practise my mistakes", () => onpractise(marked.map(({ id }) => id)))),
  );
  const cards = [current && verdictCard(study, current, next), summary];
  return { cards, ...(current && study.isCurrent && onTheBoard(current.verdict)) };
}
