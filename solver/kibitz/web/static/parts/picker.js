// Asks which pieces were drawn at the real table. No piece moves while the sheet is open.
import { passing } from "../store/store.js";
import { pieceButton } from "./controls.js";
import { h, note } from "./dom.js";
import { toggled } from "./values.js";

const MOST_SHOWN = 64; // Of more than these, a game's finder alone finds one.

/** `scope` names the question. `finder` may dim the pieces that are not looked for, and pick one itself. */
export function piecePicker(scope, { pool, count = 1 }, { piece, finder }, ondone) {
  const [picked, setPicked] = passing(`picked ${scope}`, []);
  function pick(index) {
    const now = toggled(picked, index);
    found?.reset();
    setPicked(now.length === count ? [] : now);
    if (now.length === count) ondone(now.map((place) => pool[place]));
  }
  const found = finder?.(scope, pool, (name) => pick(pool.indexOf(name)));
  const offered = (name, index) =>
    pieceButton(piece(name), () => pick(index), picked.includes(index), {
      "data-piece": name,
      disabled: found && !picked.includes(index) && !found.admits(name),
    });
  return [
    count > 1 && note(`${picked.length} of ${count} picked`),
    found?.controls,
    (!found || pool.length <= MOST_SHOWN) && h("div", { class: "pieces large" }, pool.map(offered)),
  ];
}
