// The review: your win chance move by move. A tap on it puts that position on the board, with both moves.
import { statusBadge } from "../parts/controls.js";
import { button, h, note, s, spread } from "../parts/dom.js";
import { chance } from "../parts/hints.js";
import { capital, counted, percent } from "../parts/values.js";
import { sentence } from "../parts/words.js";
import { whenAnswered } from "../store/server.js";
import { enterMove } from "./entering.js";
import { entryName } from "./mending.js";
import { goTo, toldLine } from "./study.js";
import { lineThrough, pathTo, ROOT, recordOf } from "./tree.js";

export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const [WIDTH, HEIGHT, LEFT, PAD] = [340, 96, 32, 14];

/** The moves of the game that the player chose, each with its `verdict` once that is known. */
export function choicesOf(game) {
  const { entries } = toldLine(game, lineThrough(game, ROOT));
  const choices = entries.filter((node) => node.told?.is_choice);
  return {
    choices: choices.map((node) => ({ ...node, verdict: game.verdicts[node.signature] })),
    isFinished: entries.filter((node) => node.told?.ends).length >= game.setup.games,
  };
}

export const isMarked = ({ verdict }) => verdict?.mark in SIGNS;

/** One move at a time, starting with the one on the board. Verdicts on moves that were mended away are dropped. */
function judgeNext({ game, cursor, change }, choices) {
  const waiting = choices.filter((choice) => !choice.verdict);
  const next = waiting.find((choice) => choice.parent === cursor) ?? waiting[0];
  if (!next) return null;
  const fields = { record: recordOf(game, pathTo(game, next.parent)), move: next.entry.move };
  return whenAnswered("/page/judge", fields, ({ value }) => {
    if (!value) return;
    change(({ verdicts }) => {
      const kept = choices.map(({ signature }) => [
        signature,
        signature === next.signature ? value : verdicts[signature],
      ]);
      return { verdicts: Object.fromEntries(kept) };
    });
  }).error;
}

function graph(study, choices, current) {
  const column = (WIDTH - LEFT) / choices.length;
  const x = (choice) => LEFT + (choices.indexOf(choice) + 0.5) * column;
  const y = (win) => PAD + (1 - win) * (HEIGHT - 1.5 * PAD);
  const judged = choices.filter((choice) => choice.verdict);
  const points = judged.map((choice) => `${x(choice)},${y(choice.verdict.played.win)}`).join(" ");
  const rule = (win) => [
    s("path", { class: "rule", d: `M${LEFT} ${y(win)}H${WIDTH}` }),
    s("text", { x: LEFT - 4, y: y(win) + 3 }, percent(win)),
  ];
  function point(choice) {
    const { mark, played, better, status } = choice.verdict;
    const show = () => goTo(study, choice.parent);
    const attributes = {
      class: `point ${choice === current ? "current" : ""} ${isMarked(choice) ? "marked" : ""}`,
      role: "button",
      tabindex: 0,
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
      s("circle", { cx: x(choice), cy: y(played.win), r: isMarked(choice) ? 4 : 2.5 }),
      SIGNS[mark] && s("text", { class: "sign", x: x(choice), y: y(better.win) - 4 }, SIGNS[mark]),
    );
  }
  const frame = {
    class: "graph",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "group",
    "aria-label": "Your chance to win",
  };
  return s("svg", frame, [0, 0.5, 1].map(rule), s("polyline", { points }), judged.map(point));
}

export function verdictMarks({ played, better, status }) {
  const mark = (hinted, kind) => ({
    parts: hinted.parts,
    kind,
    label: chance(status, hinted.win),
    proven: status === "proven",
  });
  return better ? [mark(played, "played"), mark(better, "hint")] : [mark(played, "hint")];
}

/** The move that was played, and the better one with `action` beside it. */
export function verdictRows(table, { played, better, status }, action) {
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
    line("Played", played),
    better && line("Better", better, action),
    h("p", { class: "versus" }, sentence(better ? ["your move is ", ...played.versus] : played.why, table), "."),
  ];
}

function currentVerdict(study, current) {
  const { mark, better, status } = current.verdict;
  const tryIt = button("Try it", () => enterMove(study, better.move, { side: true }), { class: "primary" });
  const title = `${SIGNS[mark] ?? ""} ${capital(entryName(study.game, current))}: ${mark}`;
  return [spread(h("h3", {}, title.trim()), statusBadge(status)), verdictRows(study.table, current.verdict, tryIt)];
}

/** The card, and the marks for the board. */
export function review(study, choices, onpractise) {
  const error = judgeNext(study, choices);
  const current = choices.find((choice) => choice.parent === study.cursor && choice.verdict);
  const marked = choices.filter(isMarked);
  const judged = choices.filter((choice) => choice.verdict).length;
  const depth = pathTo(study.game, study.cursor).length;
  const following = marked.find((choice) => pathTo(study.game, choice.parent).length > depth) ?? marked[0];
  const progress =
    judged < choices.length
      ? `${judged} of ${choices.length} moves judged…`
      : `${counted(marked.length, "move")} marked`;
  const card = h(
    "section",
    { class: "card advice", "data-key": "review" },
    spread(
      h("div", {}, h("h2", {}, "Review"), note(error ? `${capital(error.message)}.` : progress)),
      marked.length > 0 && button("Next mistake", () => goTo(study, following.parent), { repeats: true }),
    ),
    choices.length > 0 && graph(study, choices, current),
    current
      ? currentVerdict(study, current)
      : note(
          choices.length
            ? "Your chance after each choice, judged on what you could see. Tap a point."
            : "You have made no choice yet.",
        ),
    marked.length > 0 && button("Practise my mistakes", () => onpractise(marked.map(({ id }) => id))),
  );
  return { card, marks: current && study.isCurrent ? verdictMarks(current.verdict) : [] };
}
