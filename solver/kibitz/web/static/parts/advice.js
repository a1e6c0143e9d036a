// Hints that sharpen as longer searches finish, with the player's own idea beside the best.
import { asked } from "../store/server.js";
import { changed, lastKnown, passing } from "../store/store.js";
import { digest, percent } from "./values.js";
import { litBy } from "./words.js";

const BUDGETS = [0.15, 0.6, 2.5];
const SETTLING_MS = 1500;

/** Only a proof may say 0% or 100%. */
export const chance = (status, win) => percent(status === "proven" ? win : Math.min(Math.max(win, 0.01), 0.99));

export const litFor = (hinted) => litBy(hinted?.why ? [...hinted.why, ...hinted.lit] : []);

/** Each search is told the move that is on show, and keeps it first unless another is clearly better. */
function longestSearch(fields, held) {
  let [latest, searching, error] = [null, false, null];
  for (const [seed, seconds] of BUDGETS.entries()) {
    const answer = asked("/page/hint", { ...fields, seconds, seed, top: 3, held: latest?.moves[0]?.move ?? held });
    [latest, error] = [answer.value ?? latest, answer.error];
    searching = !answer.value && !error;
    if (answer.value?.status !== "estimated") break;
  }
  return { latest, searching, error };
}

/** When the best move last gave way to another, if it has. */
function changeOfMind(scope, move) {
  const before = lastKnown(`best ${scope}`);
  if (!move || move === before?.move) return before?.at;
  if (before) setTimeout(changed, SETTLING_MS + 1);
  return lastKnown(`best ${scope}`, { move, at: before && performance.now() }).at;
}

/**
 * The latest hint for a position, and the move of it that is `chosen`.
 * `weigh(option)` adds an idea; `weigh(null)` says that one is half made, and `weigh()` drops it.
 */
export function adviceFor(position, history) {
  const scope = digest(JSON.stringify([position, history]));
  const [state, set] = passing(`advice ${scope}`, {});
  const { idea, picked } = state;
  const { latest, searching, error } = longestSearch({ position, history, include: idea && [idea.move] }, state.held);
  const hint = lastKnown(`hint ${scope}`, latest);
  const moves = hint?.moves ?? [];
  const [best] = moves;
  const current = (hinted) => hinted && (moves.find(({ move }) => move === hinted.move) ?? hinted);
  const unweighed = idea && { move: idea.move, parts: idea };
  const own = current(unweighed);
  const chosen = picked === undefined ? best : picked?.move === own?.move && picked ? own : current(picked);
  const changedAt = changeOfMind(scope, best?.move);
  const mark = (hinted) => ({
    parts: hinted.parts,
    kind: hinted === own && hinted !== best ? "idea" : "hint",
    label: hinted.why ? chance(hint.status, hinted.win) : "…",
    proven: Boolean(hinted.why) && hint.status === "proven",
  });
  return {
    ...{ scope, hint, searching, error, best, own, chosen },
    hasChanged: Boolean(changedAt),
    // A tap that was meant for the move before must not enter this one.
    isSettling: picked === undefined && performance.now() - changedAt < SETTLING_MS,
    marks: chosen ? [mark(chosen)] : [],
    lit: litFor(chosen),
    choose: (hinted) => set({ ...state, picked: hinted }),
    weigh: (option) =>
      set(option ? { idea: option, picked: option, held: best?.move } : { picked: option, held: best?.move }),
  };
}
