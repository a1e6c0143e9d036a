// For setting up a position: choose a place, then tap the pieces that lie there.
import { passing } from "../store/store.js";
import { pieceButton } from "./controls.js";
import { button, h, note } from "./dom.js";
import { groupBy } from "./values.js";

/**
 * `pool` has a name for each copy of a piece. A place has a `label`, a short `tag`, `isWrong`, the `most` that it
 * holds, and `get(position)` and `set(position, names)` for its list.
 */
export function sorter({ pool, places, piece }, position, change) {
  const [label, choose] = passing(`place ${position.game}`);
  const current = places.find((place) => place.label === label) ?? places[0];
  const holders = (draft, name) =>
    places.flatMap((place) =>
      place
        .get(draft)
        .filter((held) => held === name)
        .map(() => place),
    );

  const tap = (name, copies) =>
    change((draft) => {
      const held = holders(draft, name);
      const without = (place) => place.get(draft).filter((_, index, names) => index !== names.indexOf(name));
      if (held.length >= copies && held.includes(current)) return current.set(draft, without(current));
      if (held.length >= copies) held[0].set(draft, without(held[0]));
      return current.set(draft, [...current.get(draft), name].slice(-(current.most ?? Infinity)));
    });

  function offered([name, copies]) {
    const held = holders(position, name);
    const control = pieceButton(piece(name), () => tap(name, copies.length), held.includes(current), {
      "data-piece": name,
    });
    if (held.length) control.append(h("small", { class: "tag" }, held.map((place) => place.tag).join(", ")));
    return control;
  }

  const tab = (place) =>
    button([place.label, h("b", {}, ` (${place.get(position).length})`)], () => choose(place.label), {
      class: place.isWrong ? "wrong" : null,
      "aria-pressed": String(place === current),
      "aria-label": place.label,
    });
  return [
    note("Choose a place, then tap what lies there."),
    h("div", { class: "places" }, places.map(tab)),
    h("div", { class: "pieces sorted" }, [...groupBy(pool, (name) => name)].map(offered)),
  ];
}
