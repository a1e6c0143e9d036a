// A drill on shapes that look alike.
import { button, h, note } from "../../parts/dom.js";
import { percent } from "../../parts/values.js";
import { guarded, request } from "../../store/server.js";
import { passing, remembered } from "../../store/store.js";
import { cardImage } from "./cards.js";

const ROUNDS = 10;
const anyOf = (list) => list[Math.floor(Math.random() * list.length)];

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

function summary(results, onstart) {
  const times = results
    .filter((result) => result.right)
    .map((result) => result.ms)
    .sort((a, b) => a - b);
  const isFinished = results.length >= ROUNDS;
  const speed = times.length ? `, typically in ${times[Math.floor(times.length / 2)]} ms` : "";
  return [
    h("h2", {}, "Same shape, or only alike?"),
    note(`Two cards appear, ${ROUNDS} times. Grab if their shapes are the same, in any colour.`),
    isFinished && h("p", { class: "ruling" }, `${percent(times.length / results.length)} right${speed}.`),
    button(isFinished || !results.length ? "Start" : "Go on", onstart, { class: "primary wide" }),
  ];
}

export function drill(shapes) {
  const [{ results }, change] = remembered("drill", { results: [] });
  const [round, setRound] = passing("drill");
  const deal = guarded(async (feedback) => {
    try {
      setRound({ ...(await nextPair(shapes)), feedback });
    } catch (error) {
      setRound(null);
      throw error;
    }
  });
  function start() {
    if (results.length >= ROUNDS) change({ results: [] });
    deal();
  }
  const answer = (grabs) => () => {
    const result = { right: grabs === round.isSame, ms: Math.round(performance.now() - round.shownAt) };
    const isLast = results.length + 1 >= ROUNDS;
    change((latest) => ({ results: [...latest.results, result] }));
    setRound(isLast ? null : { ...round, isAnswered: true });
    if (!isLast)
      deal(result.right ? `✓ Right, in ${result.ms} ms` : `✗ They were ${round.isSame ? "the same" : "only alike"}`);
  };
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
    h("p", { class: "ruling", role: "status" }, round.feedback),
  ];
  return h("section", { class: "card drill" }, round ? pair() : summary(results, start));
}
