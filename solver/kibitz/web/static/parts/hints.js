// A hint as it is shown: the move, its chance and one reason. The figures behind it are a tap away.
import { passing } from "../store/store.js";
import { chance } from "./advice.js";
import { meter, statusBadge } from "./controls.js";
import { button, card, h, note, row, say, table as tableOf } from "./dom.js";
import { sheet } from "./sheets.js";
import { percent, signed } from "./values.js";
import { phrase, sentence } from "./words.js";

export const reasonOf = (hinted, table) => h("p", { class: "why" }, sentence(hinted.why, table));

function figuresSheet({ hint, best, chosen }, table, onclose) {
  const moves = [best, chosen?.why && chosen !== best ? chosen : hint.moves[1]].filter(Boolean);
  const range = ({ interval }) => `${Math.round(interval[0] * 100)}–${percent(interval[1])}`;
  const topics = new Set(moves.flatMap(({ figures }) => Object.keys(figures)));
  const rows = [
    ["chance to win", ({ win }) => chance(hint.status, win)],
    hint.status !== "proven" && ["95% range", range],
    ["lead at the end", ({ margin }) => signed(+margin.toFixed(1))],
    ...[...topics].map((topic) => [topic, ({ figures }) => phrase(figures[topic] ?? [], table)]),
  ].filter(Boolean);
  const effort =
    hint.status === "proven"
      ? "Kibitz has worked this out to the end of the game."
      : `This is an estimate from ${hint.playouts.toLocaleString("en-GB")} playouts: games that Kibitz played on from here, with guesses for what you cannot see.`;
  const body = [
    tableOf(
      ["", ...moves.map(({ parts }) => h("span", { class: "move" }, table.label(parts)))],
      rows.map(([topic, figure]) => [topic, ...moves.map(figure)]),
      { class: "figures differences" },
    ),
    note(effort),
    hint.reason && note(sentence(hint.reason)),
  ];
  return sheet({ title: "The figures", closeLabel: "Close" }, onclose, body);
}

function hintRow(advice, hinted, table, actions) {
  const { hint, own, chosen } = advice;
  const isChosen = hinted === chosen;
  const odds = hinted.why
    ? [say`${h("b", {}, chance(hint.status, hinted.win))} to win`, meter(hinted.win)]
    : "Weighing…";
  const summary = [
    h("span", { class: "move" }, table.label(hinted.parts), hinted === own && h("i", {}, "Your idea")),
    h("span", { class: "odds" }, odds),
  ];
  return h(
    "li",
    { class: isChosen ? "chosen" : null, "data-key": hinted.move },
    row(
      button(summary, () => advice.choose(hinted), { "aria-pressed": String(isChosen), "data-key": "summary" }),
      isChosen && actions?.(hinted.parts),
    ),
    isChosen && hinted.why && reasonOf(hinted, table),
  );
}

/** `table` has the game's `label` and `mention`. `actions` gives the buttons for the chosen move. */
export function hintsCard(advice, table, { actions, extra } = {}) {
  const { scope, hint, searching, error, best, own, chosen, hasChanged } = advice;
  const [isDetailed, setDetailed] = passing(`figures ${scope}`, false);
  const first = [...new Set([best, own, chosen])].filter(Boolean);
  const others = (hint?.moves ?? []).filter((hinted) => !first.includes(hinted));
  const list = (moves) =>
    h(
      "ol",
      { class: "hints" },
      moves.map((hinted) => hintRow(advice, hinted, table, actions)),
    );
  const trouble = error?.message ?? (!best && hint?.reason);
  const more = [others.length > 0 && list(others), hint && extra?.(hint)].flat().filter(Boolean);
  return [
    h(
      "section",
      { class: "card advice pinned-card", "data-key": "hints" },
      h(
        "div",
        { class: "advice-heading" },
        h(
          "h2",
          { class: hasChanged ? "news" : null, role: "status" },
          hasChanged ? "A better move came up" : "Best move",
        ),
        hint && statusBadge(hint.status, searching),
        best && button("Figures", () => setDetailed(true)),
      ),
      list(first),
      !hint && !error && note("Thinking…"),
      trouble && note(sentence(trouble)),
    ),
    more.length > 0 && card(others.length > 0 && "Other moves", more),
    isDetailed && best && figuresSheet(advice, table, () => setDetailed(false)),
  ];
}
