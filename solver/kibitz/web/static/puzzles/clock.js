// A puzzle's clock. It runs while the puzzle is in sight and unsolved, and its time is saved whenever it stops.
import { button, h } from "../parts/dom.js";
import { remembered } from "../store/store.js";
import { addSeconds } from "./progress.js";

const TICK_MS = 250;
let running = null;

export function clockText(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const twoDigits = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${twoDigits(minutes)}:${twoDigits(rest)}` : `${minutes}:${twoDigits(rest)}`;
}

const unsavedSeconds = () => (running ? (performance.now() - running.since) / 1000 : 0);

export function stopClock() {
  if (!running) return;
  const [{ puzzle, ticking }, seconds] = [running, unsavedSeconds()];
  clearInterval(ticking);
  running = null;
  addSeconds(puzzle, seconds);
}

// The next drawing of a puzzle starts it again.
for (const type of ["hashchange", "pagehide"]) addEventListener(type, stopClock);
document.addEventListener("visibilitychange", () => document.hidden && stopClock());

/** It writes the time itself, since a drawing of the whole screen each second would cost a phone's battery. */
function tick() {
  const shown = document.querySelector("[role=timer]")?.firstChild;
  if (shown) shown.data = clockText(running.saved + unsavedSeconds());
}

function run(puzzle, saved) {
  if (running?.puzzle.puzzle_id !== puzzle.puzzle_id) stopClock();
  running ??= { puzzle, since: performance.now(), ticking: setInterval(tick, TICK_MS) };
  running.saved = saved;
}

export const clockSetting = () => remembered("puzzle-clock", { isShown: true });

/** It waits while the rules stand over a puzzle that is not begun. */
export function clock(puzzle, { seconds, took, attempt }, areRulesUp) {
  const [{ isShown }, change] = clockSetting();
  if (seconds === null || document.hidden || (areRulesUp && !attempt.length)) stopClock();
  else run(puzzle, seconds);
  if (seconds === null && took === null) return null;
  return h(
    "div",
    { class: "clock" },
    isShown && h("span", { role: "timer", "aria-label": "Time" }, clockText(took ?? seconds + unsavedSeconds())),
    button(isShown ? "Hide clock" : "Show clock", () => change({ isShown: !isShown })),
  );
}
