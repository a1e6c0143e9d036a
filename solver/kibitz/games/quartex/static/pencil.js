// The pencil puzzle: its grid, the pad that writes in it, and the list of tiles.
import { pieceButton } from "../../parts/controls.js";
import { button, card, h, s, still } from "../../parts/dom.js";
import { range, toggled } from "../../parts/values.js";
import { passing } from "../../store/store.js";
import { ARROWS } from "./camera.js";
import { marksIn, pencilGrid, withMarksCleared, withMarkToggled } from "./pencil-grid.js";
import { caption, chip, faceWords, SYMBOLS, symbolShapes } from "./pieces.js";

const LETTERS = Object.keys(SYMBOLS);
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const MARGIN = 0.5;

const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
const symbolAt = (symbol, [x, y], scale) =>
  s("g", { transform: `translate(${x} ${y}) scale(${scale})` }, symbolShapes(symbol));
const inCorner = (symbol, corner, reach, scale) =>
  symbolAt(
    symbol,
    CORNERS[corner].map((side) => side * reach),
    scale,
  );

/** With whole symbols, as the grid has them. */
export function listedTile(name) {
  const picture = s("svg", { class: "tile", viewBox: "-.5 -.5 1 1", role: "img", "aria-label": faceWords(name) });
  return still(picture, name, () => [
    s("rect", { class: "ivory", x: -0.5, y: -0.5, width: 1, height: 1 }),
    [...name].map((symbol, corner) => inCorner(symbol, corner, 0.24, 0.48)),
  ]);
}

function pointWords({ name, symbol, written, isGiven }) {
  const marks = marksIn(written).map((mark) => SYMBOLS[mark]);
  if (isGiven) return `Point ${name}: ${SYMBOLS[symbol]}, given`;
  if (symbol) return `Point ${name}: ${SYMBOLS[symbol]}`;
  return marks.length ? `Point ${name}: perhaps ${marks.join(" or ")}` : `Point ${name}: empty`;
}

function gridPicture(grid, chosen, choose, lit) {
  const cell = (one) =>
    s("rect", {
      class: classes({ cell: true, done: one.tile, clash: grid.isWrong(one), named: lit.cells.includes(one.name) }),
      ...{ x: one.x, y: one.y, width: 1, height: 1 },
    });
  const point = (one) =>
    s(
      "g",
      {
        class: classes({
          "grid-point": true,
          given: one.isGiven,
          chosen: one === chosen,
          named: lit.points.includes(one.name),
        }),
        transform: `translate(${one.x} ${one.y})`,
        role: "button",
        tabindex: one === chosen ? 0 : -1,
        "aria-label": pointWords(one),
        "data-key": one.name,
        onclick: () => choose(one),
      },
      s("rect", { class: "reach", x: -0.5, y: -0.5, width: 1, height: 1 }),
      s("circle", { r: 0.3 }),
      one.symbol && symbolAt(one.symbol, [0, 0], one.isGiven ? 0.64 : 0.5),
      marksIn(one.written).map((mark) => inCorner(mark, LETTERS.indexOf(mark), 0.115, 0.25)),
    );
  const viewBox = [-MARGIN, -MARGIN, grid.width + 2 * MARGIN, grid.height + 2 * MARGIN].join(" ");
  return s(
    "svg",
    { class: "pencil-grid", viewBox, role: "group", "aria-label": "Grid. The arrow keys move, and 1 to 4 write." },
    s("g", {}, grid.cells.map(cell)),
    s(
      "g",
      { class: "ruler", "aria-hidden": "true" },
      range(0, grid.width - 1).map((x) => caption(x + 0.5, -0.24, String(x))),
      range(0, grid.height - 1).map((y) => caption(-0.32, y + 0.58, String(y))),
    ),
    s("g", {}, grid.points.map(point)),
  );
}

/** A tile is ticked off by a cell that is complete, or by a tap. */
function tileList(tiles, grid, { picked }, enter, lit) {
  function item(name) {
    const uses = grid.uses(name);
    const tick = () => uses || enter({ picked: toggled(picked, name) });
    return pieceButton(listedTile(name), tick, uses > 0 || picked.includes(name), {
      class: classes({ piece: true, lit: lit.pieces.includes(name), wrong: uses > 1 }),
    });
  }
  return card(null, h("div", { class: "pieces tile-list", role: "group", "aria-label": "Tiles" }, tiles.map(item)));
}

export function pencilArea({ puzzle, progress, enter, lit }) {
  const grid = pencilGrid(puzzle.request, progress.attempt);
  const firstOpen = grid.points.find(({ isGiven }) => !isGiven);
  const [{ x, y }, choose] = passing(`point ${puzzle.puzzle_id}`, firstOpen);
  const [isMarking, setMarking] = passing(`pencil marks ${puzzle.puzzle_id}`, false);
  const chosen = grid.pointAt(x, y);

  function write(written) {
    if (chosen.isGiven || written === (chosen.written ?? "")) return;
    const strokes = withMarksCleared(puzzle.request, progress.attempt, `${written}@${chosen.name}`);
    enter({ attempt: [...progress.attempt, ...strokes] });
  }
  const put = (symbol, asMark) => write(asMark ? withMarkToggled(chosen.written, symbol) : symbol);
  function move([right, down]) {
    const within = (place, last) => Math.max(0, Math.min(place, last));
    const next = grid.pointAt(within(x + right, grid.width), within(y + down, grid.height));
    choose(next);
    document.querySelector(`.pencil-grid [data-key="${next.name}"]`).focus();
  }
  function onkey(event) {
    // By `code`, a digit is a digit with Shift too, on any keyboard.
    const digit = event.code.match(/^(?:Digit|Numpad)([1-4])$/)?.[1];
    const symbol = LETTERS.find((letter) => letter === event.key.toUpperCase()) ?? LETTERS[digit - 1];
    if (event.key in ARROWS) move(ARROWS[event.key]);
    else if (symbol) put(symbol, isMarking !== event.shiftKey);
    else if (["Backspace", "Delete"].includes(event.key)) write("");
    else if (event.key.toUpperCase() === "M") setMarking(!isMarking);
    else return;
    event.preventDefault();
  }

  const writing = { disabled: chosen.isGiven, repeats: true };
  const symbolButton = (symbol, index) =>
    button([chip(symbol), h("kbd", {}, String(index + 1))], () => put(symbol, isMarking), {
      "aria-label": SYMBOLS[symbol],
      ...writing,
    });
  const pad = h(
    "div",
    { class: classes({ pad: true, marking: isMarking }), role: "group", "aria-label": "Write" },
    LETTERS.map(symbolButton),
    button("Erase", () => write(""), writing),
    button("Marks", () => setMarking(!isMarking), { "aria-pressed": String(isMarking), repeats: true }),
  );
  return {
    board: [gridPicture(grid, chosen, choose, lit), pad],
    pieces: tileList(puzzle.request.tiles, grid, progress, enter, lit),
    onkey,
  };
}
