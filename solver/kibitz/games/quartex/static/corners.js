// Entering a tile by its corners, clockwise from the top left. A face has a dot for each that is still to come.
import { button, h, note, s } from "../../parts/dom.js";
import { passing } from "../../store/store.js";
import { chip, SYMBOLS, tileShapes, waysOf } from "./pieces.js";

export const BLANK = "....";
const SHORT_LIST = 16;
const CORNERS = ["top left", "top right", "bottom right", "bottom left"];

/** `known` has the corners that neighbours settle. `admits` says whether a face, so far, is worth going on with. */
export function cornerPad(scope, { known = BLANK, admits = () => true, disabled = false }, onface) {
  const [typed, setTyped] = passing(`corners ${scope} ${known}`, []);
  const faceWith = (symbols) => symbols.reduce((face, symbol) => face.replace(".", symbol), known);
  const face = faceWith(typed);
  const next = face.indexOf(".");
  function add(symbol) {
    const now = faceWith([...typed, symbol]);
    setTyped(now.includes(".") ? [...typed, symbol] : []);
    if (!now.includes(".")) onface(now);
  }
  const symbolButton = ([symbol, name]) =>
    button(chip(symbol), () => add(symbol), {
      "aria-label": name,
      disabled: disabled || !admits(faceWith([...typed, symbol])),
      repeats: true,
    });
  const pointer =
    !disabled && s("circle", { class: "next", cx: 0.22, cy: 0.22, r: 0.13, transform: `rotate(${next * 90} .5 .5)` });
  const controls = h(
    "div",
    { class: "pad", role: "group", "aria-label": `The ${CORNERS[next]} corner` },
    s("svg", { class: "tile", viewBox: "0 0 1 1", "aria-hidden": "true" }, tileShapes(face), pointer),
    Object.entries(SYMBOLS).map(symbolButton),
    button("⌫", () => setTyped(typed.slice(0, -1)), {
      "aria-label": "Take back a corner",
      disabled: !typed.length,
      repeats: true,
    }),
  );
  return { controls, face, reset: () => setTyped([]) };
}

const fits = (face, pattern) => [...pattern].every((symbol, corner) => symbol === "." || symbol === face[corner]);

function finder(scope, pool, onfound, facesOf) {
  if (pool.length <= SHORT_LIST) return null;
  const matches = (pattern) => (name) => facesOf(name).some((face) => fits(face, pattern));
  const pad = cornerPad(scope, { admits: (pattern) => pool.some(matches(pattern)) }, (face) =>
    onfound(pool.find(matches(face))),
  );
  const controls = h(
    "div",
    { class: "finder" },
    note("To find a tile, tap its corners, clockwise from the top left."),
    pad.controls,
  );
  return { ...pad, controls, admits: matches(pad.face) };
}

/** Among faces, which lie one way. */
export const faceFinder = (scope, pool, onfound) => finder(scope, pool, onfound, (face) => [face]);

/** Among tiles, which may be held any way. A starting tile is asked for as a face. */
export const tileFinder = (scope, pool, onfound) =>
  pool.some((name) => waysOf(name).some((way) => way < name))
    ? faceFinder(scope, pool, onfound)
    : finder(scope, pool, onfound, waysOf);
