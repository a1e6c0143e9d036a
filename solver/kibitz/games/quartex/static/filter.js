// Narrows a long list of tiles by the symbols in their corners.
import { button, note, row } from "/static/parts/dom.js";
import { chip, SYMBOLS } from "./pieces.js";

const SHORT_LIST = 12;
const countOf = (symbol, symbols) => [...symbols].filter((other) => other === symbol).length;

export function filterFor(pool, redraw) {
  if (pool.length <= SHORT_LIST) return null;
  let wanted = [];
  const narrow = (symbols) => {
    wanted = symbols;
    redraw();
  };
  const symbolButton = ([symbol, name]) =>
    button([chip(symbol), ` ${countOf(symbol, wanted) || ""}`], () => narrow([...wanted, symbol]), {
      "aria-label": `With a ${name}`,
    });
  return {
    admits: (tile) => wanted.every((symbol) => countOf(symbol, tile) >= countOf(symbol, wanted)),
    reset() {
      wanted = [];
    },
    controls: () => [
      note("To find a tile quickly, tap the symbols in its corners."),
      row(
        Object.entries(SYMBOLS).map(symbolButton),
        button("All", () => narrow([]), { disabled: !wanted.length }),
      ),
    ],
  };
}
