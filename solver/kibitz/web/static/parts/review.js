// A finished game's review: the win chance move by move, and where it was lost.
import { guarded, page } from "./api.js";
import { capital, h, note, percent, s, show } from "./dom.js";

const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const [WIDTH, HEIGHT, LEFT, PAD] = [340, 150, 34, 14];

function graph(moves) {
  const x = (index) => LEFT + PAD / 2 + (index * (WIDTH - LEFT - 1.5 * PAD)) / Math.max(moves.length - 1, 1);
  const y = (win) => PAD + (1 - win) * (HEIGHT - 2 * PAD);
  const points = moves.map((move, index) => `${x(index)},${y(move.win)}`).join(" ");
  const label = `Your chance to win after each of your moves: ${moves.map((move) => percent(move.win)).join(", ")}`;
  return s("svg", { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    [0, 0.5, 1].map((win) => [s("path", { class: "rule", d: `M${LEFT} ${y(win)}H${WIDTH}` }), s("text", { x: LEFT - 4, y: y(win) + 3 }, percent(win))]),
    s("polygon", { points: `${x(0)},${y(0)} ${points} ${x(moves.length - 1)},${y(0)}` }), s("polyline", { points }),
    moves.map((move, index) => SIGNS[move.mark] && [
      s("circle", { cx: x(index), cy: y(move.win), r: 3 }), s("text", { class: "sign", x: x(index), y: y(move.win) - 6 }, SIGNS[move.mark]),
    ]));
}

export const showReview = guarded(async (element, record, label, signal) => {
  show(element, h("h2", {}, "Review"), note("Going through your moves…"));
  const { moves } = await page("review", { record, seat: record.seat, playouts: 1500 }, signal);
  const worst = moves.filter((move) => SIGNS[move.mark]).sort((a, b) => b.loss - a.loss).slice(0, 5);
  show(element, h("h2", {}, "Review"), moves.length > 0 && graph(moves),
    note("Your chance to win after each of your moves, judged on what you could see."),
    worst.length ? h("ul", { class: "marked" }, worst.map((move) => h("li", {},
      h("b", {}, `${SIGNS[move.mark]} ${capital(move.mark)} at move ${move.number}, −${percent(move.loss)}`),
      h("span", {}, "You played"), h("span", { class: "move" }, label(move.parts)),
      h("span", {}, "Better"), h("span", { class: "move" }, label(move.better_parts)), note(`${capital(move.why)}.`))))
      : note("None of your moves lost enough to be marked."));
});
