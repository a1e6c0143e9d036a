// The Quartex board: tiles, marks, and cells to tap.
import { button, h, s, still } from "../../parts/dom.js";
import { piecePicker } from "../../parts/picker.js";
import { sheet } from "../../parts/sheets.js";
import { groupBy, minus } from "../../parts/values.js";
import { passing } from "../../store/store.js";
import { camera, wasDragged } from "./camera.js";
import { faceFinder } from "./corners.js";
import { caption, faceWords, tile, tileShapes } from "./pieces.js";

const at = ({ x, y }, attributes, ...children) =>
  s("g", { transform: `translate(${x} ${y})`, ...attributes }, children);
const square = (kind, inset, more = {}) =>
  s("rect", { class: kind, x: inset, y: inset, width: 1 - 2 * inset, height: 1 - 2 * inset, ...more });
const viewBoxOf = ({ x, y, width, height }) => `${x} ${y} ${width} ${height}`;
const MOST_NUMBERS = 17;
export const where = ({ x, y }) => `column ${x}, row ${y}`;

/** Beside the board, with its view, so that the numbers keep level with their cells and lie over none. */
function ruler(cells, view, axis) {
  const size = Math.max(view.width, view.height);
  const numbers = [...new Set(cells.map((cell) => cell[axis]))].filter(
    (at) => at % Math.ceil(size / MOST_NUMBERS) === 0,
  );
  const place = (at) =>
    axis === "x" ? [at + 0.5, view.y + size * 0.034] : [view.x + size * 0.03, at + 0.5 + size * 0.01];
  const frame = {
    class: `ruler along-${axis}`,
    viewBox: viewBoxOf(view),
    preserveAspectRatio: axis === "x" ? "xMidYMin" : "xMinYMid",
    "aria-hidden": "true",
  };
  return s(
    "svg",
    frame,
    numbers.map((at) => caption(...place(at), minus(at), size / 6.5)),
  );
}

function tappable(cell) {
  function onkeydown(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    cell.ontap();
  }
  const onclick = (event) => void (wasDragged(event) || cell.ontap());
  const attributes = {
    role: "button",
    tabindex: 0,
    "aria-label": cell.label,
    "data-key": cell.label,
    "data-once": true,
  };
  return at(cell, { ...attributes, onclick, onkeydown }, square(`free ${cell.kind ?? ""}`, 0.06, { rx: 0.1 }));
}

function laidTile(one) {
  const label = `${where(one)}: ${faceWords(one.face)}`;
  return still(at(one, { role: "img", "aria-label": label }), label, () => tileShapes(one.face));
}

/** Of two marks on one cell, the first is drawn small, at its corner. */
function markTile(mark, index, marks) {
  const isCovered = marks.slice(index + 1).some(({ x, y }) => x === mark.x && y === mark.y);
  const place = isCovered ? { transform: `translate(${mark.x + 0.85} ${mark.y - 0.45}) scale(.6)` } : {};
  return at(
    mark,
    { class: `mark ${mark.kind} ${mark.proven ? "proven" : "estimated"}`, "aria-hidden": "true", ...place },
    tileShapes(mark.face),
    square("ring", 0, { rx: 0.04 }),
    mark.label && s("rect", { class: "tag", x: 0.21, y: 0.36, width: 0.58, height: 0.28, rx: 0.14 }),
    mark.label && caption(0.5, 0.57, mark.label),
  );
}

/** The whole board, small, to show where on it the screen is. */
function overview(laid, marks, { view, whole }) {
  const dots = (cells, kind) => s("path", { class: kind, d: cells.map(({ x, y }) => `M${x} ${y}h1v1h-1z`).join("") });
  const frame = { class: "overview", viewBox: viewBoxOf(whole), "aria-hidden": "true" };
  return s("svg", frame, dots(laid, "laid"), dots(marks, "marked"), s("rect", view));
}

/**
 * `laid`, `marks` and `fresh` are placements, and `lit` cells and `points` are outlined.
 * A cell to tap has its `label`, `ontap`, and may have a `kind`.
 * The board shows the marks, or else `focus`, or else the fresh tiles.
 */
export function board(
  scope,
  { laid, marks = [], fresh = [], blanks = [], lit = [], points = [], cells = [], focus, isShort },
) {
  const shown = [...laid, ...blanks, ...lit, ...cells, ...marks];
  const lens = camera(scope, shown, marks.length ? marks : (focus ?? fresh.slice(-1)), [
    ...lit,
    ...points.map(({ x, y }) => ({ x: x - 0.5, y: y - 0.5 })),
  ]);
  const picture = s(
    "svg",
    {
      role: "group",
      "aria-label": "Board. Shift and the arrow keys move it.",
      tabindex: 0,
      viewBox: viewBoxOf(lens.view),
      ...lens.gestures,
    },
    s(
      "g",
      { class: "blanks" },
      blanks.map((blank) => at(blank, {}, square("blank", 0.02))),
    ),
    s("g", { class: "laid" }, laid.map(laidTile)),
    s(
      "g",
      { class: "fresh" },
      fresh.map((one) => at(one, {}, s("circle", { cx: 0.5, cy: 0.5, r: 0.07 }))),
    ),
    s(
      "g",
      { class: "lit-cells" },
      lit.map((cell) => at(cell, {}, square("lit-cell", 0.03))),
    ),
    s("g", { class: "marks" }, marks.map(markTile)),
    s(
      "g",
      { class: "lit-points" },
      points.map((point) => at(point, {}, s("circle", { class: "lit-point", r: 0.4 }))),
    ),
    s("g", { class: "cells" }, cells.map(tappable)),
  );
  const tools = h(
    "div",
    { class: "zoom" },
    button("−", () => lens.zoom(1.3), { "aria-label": "Zoom out", repeats: true }),
    button("+", () => lens.zoom(1 / 1.3), { "aria-label": "Zoom in", repeats: true }),
    button("Fit", lens.fit),
    !lens.showsAll && overview(laid, marks, lens),
  );
  return h(
    "div",
    { class: `board ${isShort ? "short" : ""} ${lens.needsTools ? "with-tools" : ""}` },
    picture,
    ["x", "y"].map((axis) => ruler(shown, lens.view, axis)),
    lens.needsTools && tools,
  );
}

/** The cells on which these placements go, and the sheet that asks which of a cell's is meant. */
export function placing(scope, options, onpick) {
  const byCell = groupBy(options, where);
  const [asked, ask] = passing(`cell ${scope}`);
  function pick(option) {
    ask(null);
    onpick(option);
  }
  const cells = [...byCell].map(([cell, [first, second]]) => ({
    ...{ x: first.x, y: first.y, label: `Lay a tile at ${cell}`, kind: cell === asked ? "selected" : "" },
    ontap: () => (second ? ask(cell) : pick(first)),
  }));
  const here = byCell.get(asked);
  const pool = here?.map(({ face }) => face);
  const picker = () =>
    piecePicker(`${scope} ${asked}`, { pool }, { piece: tile, finder: faceFinder }, ([face]) =>
      pick(here[pool.indexOf(face)]),
    );
  return { cells, asking: here && sheet("Which tile, and which way up?", () => ask(null), picker()) };
}
