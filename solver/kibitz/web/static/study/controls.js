// What lies over the table: whose turn it is, stepping, undo, and notices about the line.
import { button, h, icon, row } from "../parts/dom.js";
import { offer } from "../parts/sheets.js";
import { capital } from "../parts/values.js";
import { sentence, story } from "../parts/words.js";
import { redone, undone } from "./edits.js";
import { begin, enterMove, isEnginesTurn, stopMending } from "./entering.js";
import { canMend, entryName, offerMends, reshape } from "./mending.js";
import { entryStory } from "./moves.js";
import { resultWords } from "./result.js";
import { goTo } from "./study.js";
import { cutOff, lineThrough, nextOf, promote, ROOT } from "./tree.js";

const ICONS = {
  Back: "M15 5l-7 7 7 7",
  Forward: "M9 5l7 7-7 7",
  Undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  Redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
};

function headline(study) {
  const { frame, game, seat, nameOf } = study;
  if (!frame.view) return "Nothing is dealt yet";
  if (study.here?.isIllegal) return `Before ${entryName(game, study.line.fault.node)}`;
  const mover = frame.view.to_move;
  if (mover === null) return resultWords(frame, seat);
  if (mover === seat) return "Your move";
  if (isEnginesTurn(study)) return `${nameOf(mover)} is thinking…`;
  const waits = game.setup.companion && (game.mending || !nextOf(game, study.cursor));
  return waits ? `Enter the move of ${nameOf(mover).toLowerCase()}` : `${nameOf(mover)} to move`;
}

/** Each way to step, with the node that it leads to from a game's cursor. */
const STEPS = {
  Back: ({ nodes, cursor }) => nodes[cursor].parent || undefined,
  Forward: (game) => nextOf(game, game.cursor),
  Start: (game) => nextOf(game, ROOT),
  End: (game) => lineThrough(game, game.cursor).at(-1),
};

export const step = ({ change }, way) => change((game) => ({ cursor: STEPS[way](game) ?? game.cursor, mending: null }));

/** Where there is no edit to undo, the line's last entry goes. Against the engine, so does all since your last move. */
function lastEntered({ game, line, seat }) {
  const later = line.entries.slice(1);
  return game.setup.companion ? later.at(-1) : later.findLast((node) => node.told?.by === seat);
}

export function undo(study) {
  const last = lastEntered(study);
  study.change((game) => {
    if (game.pending || game.mending) return { pending: null, ...stopMending(game) };
    return game.undo.length || game.nodes[last?.id] ? undone(game, (tree) => cutOff(tree, last.id)) : {};
  });
}

export const redo = ({ change }) => change((game) => ({ ...redone(game), pending: null, mending: null }));

export function turnBar(study) {
  const { game } = study;
  const control = (name, act, isPossible) =>
    button(icon(ICONS[name]), act, { "aria-label": name, title: name, disabled: !isPossible, repeats: true });
  return h(
    "div",
    { class: "turn-bar", "data-result": `${game.cursor} ${Boolean(game.mending)}` },
    h("h2", { class: "turn" }, headline(study)),
    ["Back", "Forward"].map((way) => control(way, () => step(study, way), STEPS[way](game))),
    control("Undo", () => undo(study), game.undo.length || game.pending || game.mending || lastEntered(study)),
    control("Redo", () => redo(study), game.redo.length),
  );
}

/** What scored since the player's own last move, which the engine's replies would else hide at once. */
export function latestScores({ game, past = [], seat }) {
  const own = game.setup.companion ? -1 : past.findLastIndex((node) => !node.entry.move || node.told?.by === seat);
  return past.slice(own).map((node) => (node.told?.events ?? []).filter(({ kind }) => kind === "score"));
}

export function lastEntry(study) {
  const { here, game } = study;
  if (!here) return null;
  const earlier = latestScores(study).slice(0, -1).flat();
  return h(
    "div",
    { class: "last-entry" },
    h(
      "p",
      { role: "status" },
      study.isCurrent && earlier.length > 0 && [story(earlier, study.telling), h("br", {})],
      here.entry.move && h("span", { class: "number" }, `${here.number}. `),
      entryStory(study, here, true),
    ),
    canMend(study, here) && button("Mend", () => offerMends(study, here), { disabled: Boolean(game.pending) }),
  );
}

const notice = (kind, words, ...buttons) =>
  h(
    "div",
    { class: `notice ${kind}`, "data-key": kind },
    h("p", { role: kind === "wrong" && "alert" }, words),
    row(buttons),
  );

function faultNotice(study) {
  const { node, why, is_draw: isDraw } = study.line.fault;
  const later = study.line.entries.length - study.line.fault.at - 1;
  const name = capital(entryName(study.game, node));
  const words = [
    h("b", {}, isDraw ? `${name} has a draw that does not fit here. ` : `${name} is not legal here. `),
    sentence(why, study.table),
    later > 0 && (later > 1 ? ` The ${later} entries after it wait for it.` : " The entry after it waits for it."),
  ];
  return notice(
    "wrong",
    words,
    button(`Mend ${entryName(study.game, node)}`, () => offerMends(study, node)),
  );
}

function sideNotice(study) {
  const { game, side, cursor } = study;
  const more = () =>
    offer("This side line", "If it becomes the game, the moves that it replaces stay as a side line.", [
      ["Make it the game", () => reshape(study, cursor, promote)],
      ["Delete it", () => reshape(study, side, cutOff)],
    ]);
  const back = button("Back to the game", () => goTo(study, game.nodes[side].parent), { class: "primary" });
  return notice("side", h("b", {}, "Side line"), back, button("More…", more));
}

function nextSteps(study) {
  const { game, frame, cursor } = study;
  if (!study.isCurrent || game.pending || nextOf(game, cursor)) return null;
  const start = (label, kind, isFirst = true) =>
    button(label, () => begin(study, { kind, at: cursor }), { class: isFirst ? "primary" : null });
  if (!frame.view) return row(start(game.setup.companion ? "Enter your hand" : "Deal", "start"));
  const isRivalsTurn = ![null, study.seat].includes(frame.view.to_move);
  const buttons = [
    study.side && game.setup.companion && isRivalsTurn && button("Guess their move", () => enterMove(study)),
    frame.needs_showing && start("Enter the rivals' hands", "shown"),
    frame.needs_deal && start("Next game", "start", !frame.needs_showing),
  ];
  return buttons.some(Boolean) && row(buttons);
}

export function notices(study) {
  const { game, line, side, change } = study;
  if (game.mending) {
    const words = game.mending.replaces ? "Enter the move as it really was." : "Enter the move that was forgotten.";
    return notice(
      "side",
      words,
      button("Cancel", () => change(stopMending)),
    );
  }
  return [line.fault && faultNotice(study), side && sideNotice(study), nextSteps(study)];
}
