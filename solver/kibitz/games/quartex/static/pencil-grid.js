// What is written in a pencil puzzle. Its attempt lists every stroke, so that each can be undone:
// `Y@2,1` writes a symbol, `Y/R/@2,1` leaves pencil marks, and `@2,1` rubs out.
import { range } from "../../parts/values.js";
import { SYMBOLS, tileOf } from "./pieces.js";

const isSymbol = (written) => written?.length === 1;
export const marksIn = (written = "") => (isSymbol(written) ? [] : written.split("/").filter(Boolean));

/** What each point shows after these strokes. */
function afterStrokes(strokes) {
  const shown = new Map();
  for (const [written, point] of strokes.map((stroke) => stroke.split("@"))) {
    shown.delete(point);
    if (written) shown.set(point, written);
  }
  return shown;
}

/** For the server. A lone pencil mark is left out: there it would mean the symbol. */
export const pencilEntries = (attempt) =>
  [...afterStrokes(attempt)]
    .filter(([, written]) => marksIn(written).length !== 1)
    .map(([point, written]) => `${written.replace(/\/$/, "")}@${point}`);

export function withMarkToggled(written, symbol) {
  const marks = Object.keys(SYMBOLS).filter((one) => marksIn(written).includes(one) !== (one === symbol));
  return marks.map((mark) => `${mark}/`).join("");
}

const places = (width, height) => range(0, height - 1).flatMap((y) => range(0, width - 1).map((x) => ({ x, y })));

export function pencilGrid({ shape, points: givens, tiles }, attempt) {
  const [width, height] = shape.split("x").map(Number);
  const [given, shown] = [afterStrokes(givens), afterStrokes([...attempt, ...givens])];
  const points = places(width + 1, height + 1).map(({ x, y }) => {
    const name = `${x},${y}`;
    const written = shown.get(name);
    return { x, y, name, written, symbol: isSymbol(written) ? written : "", isGiven: given.has(name) };
  });
  const pointAt = (x, y) => points[y * (width + 1) + x];
  const cells = places(width, height).map(({ x, y }) => {
    const corners = [pointAt(x, y), pointAt(x + 1, y), pointAt(x + 1, y + 1), pointAt(x, y + 1)];
    const face = corners.map(({ symbol }) => symbol).join("");
    return { x, y, name: `${x},${y}`, corners, tile: face.length === 4 ? tileOf(face) : null };
  });
  const uses = (tile) => cells.filter((cell) => cell.tile === tile).length;
  const isWrong = ({ tile }) => tile !== null && (!tiles.includes(tile) || uses(tile) > 1);
  return { width, height, points, pointAt, cells, uses, isWrong };
}

/** Whether the cell could be a tile that no other cell is, with its symbols so far and perhaps one `supposed` more. */
function canBeATile(grid, tiles, cell, supposed = {}) {
  const choices = cell.corners.map(({ name, symbol }) => symbol || supposed[name] || Object.keys(SYMBOLS).join(""));
  const faces = choices.reduce(
    (starts, symbols) => starts.flatMap((start) => [...symbols].map((one) => start + one)),
    [""],
  );
  return faces.map(tileOf).some((tile) => tiles.includes(tile) && (tile === cell.tile || !grid.uses(tile)));
}

/** The stroke, and those that clear the pencil marks which it rules out: in its own cells, or by using up a tile. */
export function withMarksCleared(request, attempt, stroke) {
  const [written, at] = stroke.split("@");
  if (!isSymbol(written)) return [stroke];
  const [before, after] = [attempt, [...attempt, stroke]].map((strokes) => pencilGrid(request, strokes));
  const fits = (grid, index, supposed) => canBeATile(grid, request.tiles, grid.cells[index], supposed);
  const touches = (cell, point) => cell.corners.some(({ name }) => name === point);
  if (after.cells.some((cell, index) => touches(cell, at) && !fits(after, index))) return [stroke]; // It is a slip.
  const isRuledOut = (point, mark) =>
    after.cells.some(
      (cell, index) =>
        touches(cell, point) &&
        !fits(after, index, { [point]: mark }) &&
        (touches(cell, at) || fits(before, index, { [point]: mark })),
    );
  const clearings = after.points.flatMap(({ name, written: marks }) => {
    const gone = marksIn(marks).filter((mark) => isRuledOut(name, mark));
    return gone.length ? [`${gone.reduce(withMarkToggled, marks)}@${name}`] : [];
  });
  return [stroke, ...clearings];
}

export const isGridFull = (puzzle, entries) => pencilGrid(puzzle.request, entries).cells.every(({ tile }) => tile);
