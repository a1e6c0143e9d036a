// What a game uses one of at a time, such as a score sheet. One that is not in use waits here as a spare.
import { button, compactRow, h, note } from "../parts/dom.js";
import { gamesWith } from "../parts/games.js";
import { offer } from "../parts/sheets.js";
import { digest } from "../parts/values.js";
import { forget, save, saved, savedNames } from "../store/store.js";
import { cutTo } from "./shapes.js";

const nameOf = (keeps, item) => `spare.${keeps.name}.${digest(JSON.stringify(item)).toString(36)}`;
export const sparesOf = (keeps) => savedNames(`spare.${keeps.name}.`).sort().map(saved).filter(Boolean);
const allOf = (keeps) => [keeps.current(), ...sparesOf(keeps)].filter(Boolean);

function merge(keeps, given) {
  const { covers } = keeps;
  const [theirs, ours] = [cutTo(keeps.shape, given), keeps.current()];
  if (allOf(keeps).some((item) => covers(item, theirs))) return "known";
  if (ours && !covers(theirs, ours)) {
    save(nameOf(keeps, theirs), theirs);
    return "spare";
  }
  keeps.use(theirs);
  return ours ? "updated" : "added";
}

export const savedByGames = () =>
  gamesWith("keeps").map(({ keeps }) => ({ ...keeps, all: () => allOf(keeps), merge: (item) => merge(keeps, item) }));

/** Uses `item`, or nothing for null. What was in use becomes a spare, unless `item` holds all of it. */
export function swapIn(keeps, item) {
  const before = keeps.current();
  if (before && !(item && keeps.covers(item, before))) save(nameOf(keeps, before), before);
  keeps.use(item);
  if (item) forget(nameOf(keeps, item));
}

function spareCard({ keeps, section }, item) {
  const name = nameOf(keeps, item);
  function use() {
    swapIn(keeps, item);
    location.hash = `#/${section.name}`;
  }
  const remove = () =>
    offer(`Delete this ${keeps.noun}?`, "This cannot be undone.", [["Delete it", () => forget(name)]]);
  return h(
    "li",
    { class: "card", "data-key": name },
    h("b", {}, `A ${keeps.noun} that is not in use`),
    note(keeps.describe(item)),
    compactRow(button("Use it", use, { class: "primary" }), button("Delete", remove)),
  );
}

export const spareCards = () =>
  gamesWith("keeps").flatMap((game) => sparesOf(game.keeps).map((item) => spareCard(game, item)));
