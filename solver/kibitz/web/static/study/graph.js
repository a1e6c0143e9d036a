// The player's chance to win, move by move. It scrolls sideways, so that each point is wide enough to tap.
import { chance } from "../parts/advice.js";
import { h, s } from "../parts/dom.js";
import { capital, percent } from "../parts/values.js";
import { entryName } from "./mending.js";
import { goTo } from "./study.js";
import { isMarked, SIGNS } from "./verdicts.js";

const [HEIGHT, PAD, LEAST_COLUMN, LEAST_WIDTH] = [96, 14, 32, 270];
const LEVELS = [0, 0.5, 1];
const y = (win) => PAD + (1 - win) * (HEIGHT - 1.5 * PAD);

export function graph(study, choices, current) {
  const column = Math.max(LEAST_WIDTH / choices.length, LEAST_COLUMN);
  const width = column * choices.length;
  const x = (choice) => (choices.indexOf(choice) + 0.5) * column;
  const judged = choices.filter((choice) => choice.verdict);
  const points = judged.map((choice) => `${x(choice)},${y(choice.verdict.played.win)}`).join(" ");
  function point(choice) {
    const { mark, played, better, status } = choice.verdict;
    const show = () => goTo(study, choice.parent);
    const attributes = {
      class: `point ${isMarked(choice) ? "marked" : ""}`,
      role: "button",
      tabindex: 0,
      "aria-current": choice === current && "step",
      "aria-label": `${capital(entryName(study.game, choice))}: ${mark}, ${chance(status, played.win)}`,
      "data-key": choice.id,
      onclick: show,
      onkeydown: (event) => event.key !== "Enter" || show(),
    };
    return s(
      "g",
      attributes,
      s("rect", { x: x(choice) - column / 2, width: column, height: HEIGHT }),
      SIGNS[mark] && s("path", { d: `M${x(choice)} ${y(better.win)}V${y(played.win)}` }),
      s("circle", { cx: x(choice), cy: y(played.win), r: isMarked(choice) ? 5 : 3 }),
      SIGNS[mark] && s("text", { class: "sign", x: x(choice), y: y(better.win) - 6 }, SIGNS[mark]),
    );
  }
  const axis = LEVELS.map((win) => s("text", { x: 30, y: y(win) + 3 }, percent(win)));
  const rules = LEVELS.map((win) => s("path", { class: "rule", d: `M0 ${y(win)}H${width}` }));
  const frame = { width, height: HEIGHT, role: "group", "aria-label": "Your chance to win" };
  return h(
    "div",
    { class: "graph" },
    s("svg", { width: 34, height: HEIGHT, "aria-hidden": "true" }, axis),
    h("div", { "data-follows": true }, s("svg", frame, rules, s("polyline", { points }), judged.map(point))),
  );
}
