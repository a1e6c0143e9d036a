// A drill on shapes that look alike.
import { button, h, note } from "../../parts/dom.js";
import { percent } from "../../parts/values.js";
import { guarded, request } from "../../store/server.js";
import { passing, remembered } from "../../store/store.js";
import { cardImage } from "./cards.js";

const ROUNDS = 10;
const anyOf = (list) => list[Math.floor(Math.random() * list.length)];
const [, setRound] = passing("drill");
let awaited = null;

/** The clock starts once both pictures can be shown. */
async function nextPair(shapes) {
  const family = anyOf(shapes.families);
  const colours = Object.keys(shapes.colours);
  const [shape, colour] = [anyOf(family).shape, anyOf(colours)];
  const tops = [
    shape + colour,
    (Math.random() < 0.25 ? shape : anyOf(family).shape) + anyOf(colours.filter((other) => other !== colour)),
  ];
  const asking = request("/page/ruling", { players: tops.map((top) => ({ top })) });
  const [ruling] = await Promise.all([asking, ...tops.map((name) => cardImage(name, shapes).decode())]);
  return { tops, isSame: ruling.may_grab.length > 0, shownAt: performance.now() };
}

/** A pair that goes out of sight is given up, and its clock with it. So is one that is still on its way. */
function pause() {
  awaited = null;
  removeEventListener("hashchange", pause);
  document.removeEventListener("visibilitychange", pause);
  setRound(null);
}

const deal = guarded(async (shapes) => {
  addEventListener("hashchange", pause);
  document.addEventListener("visibilitychange", pause);
  const coming = nextPair(shapes);
  awaited = coming;
  try {
    const pair = await coming;
    if (awaited === coming) setRound(pair);
  } catch (error) {
    if (awaited !== coming) return;
    pause();
    throw error;
  }
});

function judgement({ right, ms }, isSame) {
  if (right) return `✓ Right, in ${ms} ms`;
  return isSame ? "✗ They were the same" : "✗ They were only alike";
}

function score(results) {
  const times = results
    .filter((result) => result.right)
    .map((result) => result.ms)
    .sort((a, b) => a - b);
  const share = percent(times.length / results.length);
  return times.length ? `${share} right, typically in ${times[Math.floor(times.length / 2)]} ms.` : `${share} right.`;
}

export function drill(shapes) {
  const [{ results }, change] = remembered("drill", { results: [] });
  const [round] = passing("drill");
  const [feedback, setFeedback] = passing("drill feedback");
  const isFinished = results.length >= ROUNDS;
  function start() {
    if (isFinished) change({ results: [] });
    setFeedback(null);
    deal(shapes);
  }
  const answer = (grabs) => () => {
    const result = { right: grabs === round.isSame, ms: Math.round(performance.now() - round.shownAt) };
    change((latest) => ({ results: [...latest.results, result] }));
    setFeedback(judgement(result, round.isSame));
    if (results.length + 1 >= ROUNDS) return pause();
    setRound({ ...round, isAnswered: true });
    deal(shapes);
  };
  const judged = h("p", { class: "ruling", role: "status", "data-key": "judged" }, feedback);
  const summary = () => [
    h("h2", {}, "Same shape, or only alike?"),
    note(`Two cards appear, ${ROUNDS} times. Grab if their shapes are the same, in any colour.`),
    judged,
    isFinished && h("p", { class: "ruling" }, score(results)),
    button(isFinished || !results.length ? "Start" : "Go on", start, { class: "primary wide" }),
  ];
  const pair = () => [
    h("h2", {}, `Pair ${results.length + (round.isAnswered ? 0 : 1)} of ${ROUNDS}`),
    h(
      "div",
      { class: "pair" },
      round.tops.map((name) => cardImage(name, shapes)),
    ),
    h(
      "div",
      { class: "pair" },
      button("Grab", answer(true), { class: "primary wide", disabled: round.isAnswered }),
      button("Leave it", answer(false), { class: "wide", disabled: round.isAnswered }),
    ),
    judged,
  ];
  return h("section", { class: "card drill" }, round ? pair() : summary());
}
