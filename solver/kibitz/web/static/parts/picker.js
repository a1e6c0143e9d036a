// Asks which pieces were drawn at the real table.
import { capital, h, sheet, show, toggled } from "./dom.js";
import { pieceButton } from "./pieces.js";
import { spoken } from "./words.js";

export function pickPieces({ what, count, pool }, game, signal) {
  const title = `Tap ${spoken(what)}${count > 1 ? ` (${count})` : ""}`;
  return sheet(capital(title), (done) => {
    const body = h("div", { class: "stack" });
    const filter = game.filterFor?.(pool, draw);
    let picked = [];
    function draw() {
      const pick = (index) => {
        picked = toggled(picked, index);
        filter?.reset();
        return picked.length === count ? done(picked.map((place) => pool[place])) : draw();
      };
      show(body,
        filter?.controls(),
        h("div", { class: "pieces large" }, pool.map((name, index) => (picked.includes(index) || !filter || filter.admits(name))
          && pieceButton(game.piece(name), () => pick(index), picked.includes(index), { "data-piece": name }))));
    }
    draw();
    return body;
  }, signal);
}
