// An entry on its way into the tree. It is saved as `pending` at the tap, so a reload or a stopped server loses nothing.
import { button, h, row } from "../parts/dom.js";
import { piecePicker } from "../parts/picker.js";
import { sheet } from "../parts/sheets.js";
import { anySeed, same } from "../parts/values.js";
import { sentence, spoken } from "../parts/words.js";
import { whenAnswered } from "../store/server.js";
import { showProblem, warningAt } from "../store/store.js";
import { edited } from "./edits.js";
import { deleteGame, formAddress } from "./library.js";
import { goTo } from "./study.js";
import { add, insertBefore, lineThrough, nextOf, pathTo, recordOf, replace, sideOf } from "./tree.js";

/** `entry` has the `kind` and the node that it comes `at`; it may be a `side` line, or `replaces` or `precedes` a node. */
export function begin({ change }, entry) {
  showProblem(null);
  change(({ pending, nodes }) => (pending || !nodes[entry.at] ? {} : { pending: { told: [], ...entry } }));
}

/** The board goes back to the line's end, where the next move belongs. */
export const stopMending = (game) => game.mending && { mending: null, cursor: lineThrough(game, game.cursor).at(-1) };

/** Without `move`, the engine chooses. While an entry is being mended, this is its new move. */
export function enterMove(study, move, { side = false } = {}) {
  const { game, cursor } = study;
  const next = nextOf(game, cursor);
  const mended = game.nodes[game.mending?.replaces]?.entry;
  if (game.mending) begin(study, { kind: "move", at: cursor, move, kept: mended?.draws, ...game.mending });
  else if (next && move && game.nodes[next].entry.move === move) goTo(study, next);
  else begin(study, { kind: "move", at: cursor, move, side, at_random: move ? undefined : anySeed() });
}

function entered(game, { at, side, replaces, precedes }, entry) {
  function reshape(tree) {
    if (replaces) replace(tree, replaces, entry);
    else if (precedes) insertBefore(tree, precedes, entry);
    else add(tree, at, entry, side);
  }
  return { ...edited(game, reshape), pending: null, mending: null };
}

/** After a refusal the last draw is asked for again. With none to ask for, the entry is dropped. */
function refused(pending, error) {
  if (pending.told.length) return { pending: { ...pending, told: pending.told.slice(0, -1), refusal: error.message } };
  if (pending.kept?.length) return { pending: { ...pending, kept: [] } };
  showProblem(error.message);
  return { pending: null };
}

/** A game that could not be dealt is not kept. */
function giveUp(game, error) {
  deleteGame(game.id);
  warningAt(formAddress(game.setup))[1](error.message);
  location.replace(formAddress(game.setup));
}

/** Sends the pending entry, and gives the sheet that asks for a draw, if it needs one. */
export function pendingEntry(study) {
  const { game, change, table } = study;
  const { pending } = game;
  if (!pending) return null;
  const { kind, move, start, told, kept, at_random } = pending;
  const settle = (changes) => change((latest) => (same(latest.pending, pending) ? changes(latest) : {}));
  const fields = { record: recordOf(game, pathTo(game, pending.at)), kind, move, start, told, kept, at_random };
  const { value } = whenAnswered("/page/entry", fields, ({ value, error }) => {
    if (error?.retry) return; // The entry waits for another try.
    if (error && !game.made && !told.length) giveUp(game, error);
    else if (error) settle(() => refused(pending, error));
    else if (value.entry) settle((latest) => entered(latest, pending, value.entry));
  });
  if (!value?.needs) return null;
  const go = (changes) => settle(() => ({ pending: { ...pending, refusal: null, ...changes } }));
  const isMend = pending.replaces || pending.precedes;
  const isImagined = pending.side || sideOf(game, pending.at) || (!isMend && nextOf(game, pending.at));
  const { what, count } = value.needs;
  const pool = [...value.needs.pool].sort();
  const cancel = () => settle((latest) => ({ pending: null, ...stopMending(latest) }));
  return sheet(
    `Tap ${spoken(what, study.seat)}`,
    cancel,
    pending.refusal && h("p", { class: "fault", role: "alert" }, sentence(pending.refusal)),
    isImagined &&
      row(button("It is a side line: draw at random", () => go({ at_random: anySeed() }), { class: "primary wide" })),
    piecePicker(`${game.id} ${JSON.stringify(pending)}`, { pool, count }, table, (names) =>
      go({ told: [...told, names] }),
    ),
  );
}

export function isEnginesTurn({ game, cursor, frame, isCurrent, seat }) {
  const mover = frame?.view?.to_move ?? seat;
  return isCurrent && !game.setup.companion && mover !== seat && !game.mending && !nextOf(game, cursor);
}

/** If two tabs both ask, the first answer stands. */
export function letEngineMove({ game, cursor, record, change }) {
  const { error } = whenAnswered("/page/entry", { record, kind: "move" }, ({ value }) => {
    if (!value) return;
    change((latest) => {
      const isStillDue = same(latest.nodes[cursor], game.nodes[cursor]) && latest.cursor === cursor;
      return isStillDue ? edited(latest, (tree) => add(tree, cursor, value.entry), { joins: true }) : {};
    });
  });
  return error;
}
