// Pictures of dominoes and their groups, with words for a screen reader.
import { h, s, still } from "../../parts/dom.js";
import { counted, range, signed } from "../../parts/values.js";

export const TILES = range(0, 6).flatMap((low) => range(low, 6).map((high) => `${low}|${high}`));
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

/** Upright, with `suit` on top. */
export function domino(name, suit) {
  const halves = name
    .split("|")
    .map(Number)
    .sort((a, b) => (b === suit) - (a === suit));
  const pips = (number, half) =>
    [...PIPS[number]].map((place) =>
      s("circle", { cx: 0.25 + (place % 3) * 0.25, cy: half + 0.25 + Math.floor(place / 3) * 0.25, r: 0.088 }),
    );
  const picture = s("svg", { class: "domino", viewBox: "0 0 1 2", role: "img", "aria-label": name.replace("|", "-") });
  return still(picture, halves.join(), () => [
    s("rect", { class: "ivory", width: 1, height: 2, rx: 0.12 }),
    s("path", { class: "edge", d: "M.14 1H.86" }),
    halves.map(pips),
  ]);
}

export function grouping({ score, groups, singles }, draw = domino) {
  const cost = score - groups.reduce((sum, group) => sum + group.points, 0);
  const part = (label, points, tiles) =>
    h(
      "div",
      { class: "group" },
      h("div", { class: "pieces" }, tiles),
      h("span", {}, `${label} `, h("b", {}, signed(points))),
    );
  return h(
    "div",
    { class: "groups" },
    groups.map((group) =>
      part(
        `${group.tiles.length} tiles with a ${group.suit}:`,
        group.points,
        group.tiles.map((name) => draw(name, group.suit)),
      ),
    ),
    singles.length > 0 &&
      part(
        `${counted(singles.length, "single")}:`,
        cost,
        singles.map((name) => draw(name)),
      ),
  );
}
