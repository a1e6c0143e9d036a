// A list of hinted moves that sharpens as longer searches finish.
import { guarded, page } from "./api.js";
import { button, capital, h, note, percent, say, show, signed } from "./dom.js";

const BUDGETS = [0.15, 0.6, 2.5];

/** Only a proof may say 0% or 100%. */
export const chance = (hint, win) => percent(hint.status === "proven" ? win : Math.min(Math.max(win, 0.01), 0.99));

function hintRow(hint, hinted, chosen, { label, onchoose, onplay }) {
  const figures = [`margin ${signed(+hinted.margin.toFixed(1))}`];
  if (hint.status !== "proven") figures.push(`chance ${hinted.interval.map((end) => Math.round(end * 100)).join("–")}%`);
  const share = hinted.play !== undefined && h("b", {}, ` Play it ${percent(hinted.play)} of the time.`);
  const meter = h("span", { class: "meter" }, h("span", {}));
  meter.firstChild.style.width = percent(hinted.win);
  const summary = [
    h("span", { class: "move" }, label(hinted.parts)),
    h("span", { class: "odds" }, h("b", {}, chance(hint, hinted.win)), " to win", meter),
    h("span", { class: "why" }, `${capital(hinted.why)}.`, share, chosen && h("small", {}, capital(figures.join(", ")))),
  ];
  return h("li", {}, button(summary, () => onchoose(hinted), { "aria-pressed": String(chosen), "data-key": hinted.move }),
    chosen && onplay && button("Play", () => onplay(hinted.move), { class: "primary" }));
}

/** Fills `element` until `signal` aborts. `onshow` hears of the chosen move, and `extra` adds to the list. */
export const showHints = guarded(async (element, position, signal, { history, label, onshow, onplay, extra }) => {
  let chosenMove = null;
  function draw(hint, searching) {
    const chosen = hint.moves.find((hinted) => hinted.move === chosenMove) ?? hint.moves[0];
    const onchoose = (hinted) => { chosenMove = hinted.move; draw(hint, searching); };
    const proven = hint.status === "proven";
    show(element,
      h("div", { class: "heading" }, h("h2", {}, "Best moves"),
        h("span", { class: `status ${hint.status}` }, proven ? "✓ Proven" : `≈ Estimated${searching ? ", thinking…" : ""}`)),
      chosen && h("ol", { class: "hints" }, hint.moves.map((hinted) => hintRow(hint, hinted, hinted === chosen, { label, onchoose, onplay }))),
      hint.reason && note(`${capital(hint.reason)}.`),
      extra?.(hint));
    if (chosen) onshow?.(hint, chosen);
  }

  show(element, h("h2", {}, "Best moves"), note("Thinking…"));
  for (const [round, seconds] of BUDGETS.entries()) {
    const hint = await page("hint", { position, history, seconds, seed: round, top: 3 }, signal);
    const last = hint.status === "proven" || round === BUDGETS.length - 1;
    draw(hint, !last);
    if (last) return hint.moves[0] && say(`The best move, ${hint.status}, ${hint.moves[0].why}.`);
  }
});
