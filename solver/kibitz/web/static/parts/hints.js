// Hints that sharpen as longer searches finish, with the player's own idea beside the best.
import { asked } from "../store/server.js";
import { lastKnown, passing } from "../store/store.js";
import { meter, statusBadge } from "./controls.js";
import { button, h, note, row, spread } from "./dom.js";
import { capital, digest, percent, signed } from "./values.js";
import { sentence } from "./words.js";

const BUDGETS = [0.15, 0.6, 2.5];

/** Only a proof may say 0% or 100%. */
export const chance = (status, win) => percent(status === "proven" ? win : Math.min(Math.max(win, 0.01), 0.99));

/** The latest hint for a position, and the move of it that is `chosen`. `weigh(option)` adds an idea. */
export function adviceFor(position, history) {
  const scope = digest(JSON.stringify([position, history]));
  const [{ idea, picked }, set] = passing(`advice ${scope}`, {});
  let [latest, searching, error] = [null, false, null];
  for (const [seed, seconds] of BUDGETS.entries()) {
    const answer = asked("/page/hint", { position, history, seconds, seed, top: 3, include: idea && [idea.move] });
    [latest, error] = [answer.value ?? latest, answer.error];
    searching = !answer.value && !error;
    if (answer.value?.status !== "estimated") break;
  }
  const hint = lastKnown(`hint ${scope}`, latest);
  const moves = hint?.moves ?? [];
  const own = idea && (moves.find(({ move }) => move === idea.move) ?? { move: idea.move, parts: idea });
  const others = moves.filter(({ move }) => move !== idea?.move);
  const rows = (moves[0] === own ? [own, ...others] : [others[0], own, ...others.slice(1)]).filter(Boolean);
  const chosen = rows.find(({ move }) => move === picked) ?? rows[0];
  const mark = (hinted) => ({
    parts: hinted.parts,
    kind: hinted === own && hinted !== moves[0] ? "idea" : "hint",
    label: hinted.why ? chance(hint.status, hinted.win) : "…",
    proven: Boolean(hinted.why) && hint.status === "proven",
  });
  return {
    ...{ hint, searching, error, rows, own, chosen },
    marks: chosen ? [mark(chosen)] : [],
    choose: (move) => set({ idea, picked: move }),
    weigh: (option) => set({ idea: option, picked: option.move }),
  };
}

function figures({ status }, { interval, margin }) {
  const range = interval.map((end) => Math.round(end * 100)).join("–");
  return `Margin ${signed(+margin.toFixed(1))}${status === "proven" ? "" : `, chance ${range}%`}`;
}

/** For an idea, the comparison is what was asked for, so it comes first. */
function reasons({ hint, own, chosen }, hinted, table) {
  const isMixed = hinted.play > 0 && hinted.play < 1;
  const share = isMixed && h("b", {}, ` Play it ${percent(hinted.play)} of the time.`);
  const why = h("p", { class: "why" }, sentence(hinted.why, table), ".", share);
  if (hinted !== chosen) return !own && why;
  const versus = h("p", { class: "versus" }, sentence(hinted.versus, table), ".");
  return [hinted === own ? [versus, why] : [why, versus], h("small", {}, figures(hint, hinted))];
}

function hintRow(advice, hinted, table, actions) {
  const { hint, own, chosen } = advice;
  const isChosen = hinted === chosen;
  const odds = hinted.why
    ? [h("b", {}, chance(hint.status, hinted.win)), h("span", {}, " to win"), meter(hinted.win)]
    : "Weighing…";
  const summary = [
    h("span", { class: "move" }, table.label(hinted.parts), hinted === own && h("i", {}, "Your idea")),
    h("span", { class: "odds" }, odds),
  ];
  return h(
    "li",
    { class: isChosen ? "chosen" : null, "data-key": hinted.move },
    row(
      button(summary, () => advice.choose(hinted.move), { "aria-pressed": String(isChosen), "data-key": "summary" }),
      isChosen && actions?.(hinted.parts),
    ),
    hinted.why && reasons(advice, hinted, table),
  );
}

/** `table` has the game's `label` and `mention`. `actions` gives the buttons for the chosen move. */
export function hintsCard(advice, table, { actions, extra } = {}) {
  const { hint, searching, error, rows } = advice;
  const reason = error?.message ?? hint?.reason;
  return h(
    "section",
    { class: "card advice", "data-key": "hints" },
    spread(h("h2", {}, "Best moves"), hint && statusBadge(hint.status, searching)),
    h(
      "ol",
      { class: "hints" },
      rows.map((hinted) => hintRow(advice, hinted, table, actions)),
    ),
    !hint && !error && note("Thinking…"),
    reason && note(`${capital(reason)}.`),
    hint && extra?.(hint),
  );
}
