// For each kind and grade, the best time without hints and the best with them. One with hints cannot push out the other.
import { card, table } from "../parts/dom.js";
import { remembered } from "../store/store.js";
import { clockText } from "./clock.js";
import { GRADES, puzzleKinds } from "./kinds.js";

const kept = () => remembered("best-times", { times: [] });
export const bestTimes = () => kept()[0].times;

const isRival = (one, other) => ["kind", "grade", "used_hints"].every((field) => one[field] === other[field]);
export const bestLike = (time) => bestTimes().find((other) => isRival(other, time));

/** Whether it was kept. */
export function keepIfBest(time) {
  if (bestLike(time)?.seconds <= time.seconds) return false;
  kept()[1](({ times }) => ({ times: [...times.filter((other) => !isRival(other, time)), time] }));
  return true;
}

export function bestTimesCard() {
  const rows = puzzleKinds().flatMap(({ name: kind, label }) =>
    GRADES.flatMap((grade) => {
      const times = [false, true].map((used_hints) => bestLike({ kind, grade, used_hints }));
      return times.some(Boolean)
        ? [[`${label}, ${grade}`, ...times.map((time) => (time ? clockText(time.seconds) : "–"))]]
        : [];
    }),
  );
  return rows.length > 0 && card("Best times", table(["Puzzle", "Unaided", "With hints"], rows));
}
