// Pictures of tiles and chips, each with words for a screen reader.
import { h, s, say, still } from "../../parts/dom.js";
import { minus } from "../../parts/values.js";

export const SYMBOLS = { Y: "circle", R: "square", B: "star", P: "cross" };
const QUARTERS = {
  Y: "M0 0H.37A.37.37 0 0 1 0 .37Z",
  R: "M0 0H.31V.31H0Z",
  B: "M0 0H.45L.222.092.318.318.092.222 0 .45Z",
  P: "M0 0H.41V.13H.13V.41H0Z",
};

export const faceWords = (face) => [...face].map((symbol) => SYMBOLS[symbol]).join(", ");

export function readCell(cell) {
  const [x, y] = cell.split(",").map(Number);
  return { x, y };
}

export function readPlacement(move) {
  const [face, cell] = move.split("@");
  return { face, ...readCell(cell) };
}

/** A corner that is not known yet is a dot, and is left blank. */
export const tileShapes = (face) => [
  s("rect", { class: "ivory", width: 1, height: 1 }),
  [...face].map(
    (symbol, corner) =>
      symbol in QUARTERS &&
      s("path", { class: symbol, d: QUARTERS[symbol], transform: `rotate(${corner * 90} .5 .5)` }),
  ),
  s("rect", { class: "edge", width: 1, height: 1 }),
];

export function tile(face) {
  const picture = s("svg", { class: "tile", viewBox: "0 0 1 1", role: "img", "aria-label": faceWords(face) });
  return still(picture, face, () => tileShapes(face));
}

/** Every way that a face can be turned and flipped. */
export const waysOf = (face) =>
  [face, [...face].reverse().join("")].flatMap((side) =>
    [0, 1, 2, 3].map((turn) => side.slice(turn) + side.slice(0, turn)),
  );

/** The face by which a tile is named, and drawn in the hand. */
export const tileOf = (face) => waysOf(face).sort()[0];

/** A whole symbol, about the origin. */
export const symbolShapes = (symbol) =>
  [0, 90, 180, 270].map((turn) =>
    s("path", { class: `${symbol} whole`, d: QUARTERS[symbol], transform: `rotate(${turn})` }),
  );

export const chip = (symbol) =>
  s(
    "svg",
    { class: "chip", viewBox: "-.46 -.46 .92 .92", role: "img", "aria-label": SYMBOLS[symbol] },
    symbolShapes(symbol),
  );

export const chips = (counts) =>
  h(
    "span",
    { class: "chips" },
    Object.entries(counts).map(([symbol, count]) => h("span", {}, chip(symbol), String(count))),
  );

export const chipWorth = (worth) =>
  chips(Object.fromEntries(Object.keys(SYMBOLS).map((symbol, index) => [symbol, worth[index]])));

/** A tile that a sentence names is drawn, since the board has no letters. */
export const mention = ({ piece, on }) => (on ? say`${tile(piece)} at ${minus(`${on.x},${on.y}`)}` : tile(piece));

/** Text on a board whose unit is a tile. It is set large and shrunk, since WebKit draws no font under a pixel. */
export const caption = (x, y, text, size = 1) =>
  s("text", { transform: `translate(${x} ${y}) scale(${size / 100})` }, text);
