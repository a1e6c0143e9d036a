// Which part of the board is on screen. Tiles never get too small to read, unless the player zooms out.
import { passing } from "../../store/store.js";

const DRAG_PIXELS = 8;
const [NARROWEST, WIDEST] = [2.5, 70]; // In cells.
const readableCells = () =>
  matchMedia("(min-width: 860px)").matches ? { width: 16, height: 11 } : { width: 8.3, height: 7.5 };
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const pointers = new Map();
let dragged = 0;

/** The box that holds these cells, with a margin. */
function boxOf(cells, least = 4.5) {
  const span = (axis) => {
    const [low, high] = [Math.min, Math.max].map((pick) =>
      pick(...(cells.length ? cells.map((cell) => cell[axis]) : [0])),
    );
    const size = Math.max(high - low + 1.8, least);
    return [(low + high + 1 - size) / 2, size];
  };
  const [[x, width], [y, height]] = [span("x"), span("y")];
  return { x, y, width, height };
}

/** As much of the whole as can be read, round the cells to look at. */
function around(focus, whole) {
  const wanted = focus.length ? boxOf(focus, 0) : whole;
  const span = (start, length) => {
    const size = Math.min(Math.max(readableCells()[length], focus.length ? wanted[length] : 0), whole[length]);
    const centred = wanted[start] + (wanted[length] - size) / 2;
    const slack = focus.length && size < whole[length] ? 1 : 0; // So that the board's buttons do not cover a mark.
    return [Math.min(Math.max(centred, whole[start] - slack), whole[start] + whole[length] - size + slack), size];
  };
  const [[x, width], [y, height]] = [span("x", "width"), span("y", "height")];
  return { x, y, width, height };
}

/** The player's own view lasts until there is something else to look at. */
export function camera(scope, cells, focus) {
  const whole = boxOf(cells);
  const name = `camera ${scope} ${focus.map(({ x, y }) => `${x},${y}`)}`;
  const usual = around(focus, whole);
  const [view, setView] = passing(name, usual);

  function move(dx, dy, factor = 1) {
    const [{ x, y, width, height }] = passing(name, usual);
    const scale = Math.min(Math.max(width * factor, NARROWEST), WIDEST) / width;
    setView({
      x: x + dx + (width * (1 - scale)) / 2,
      y: y + dy + (height * (1 - scale)) / 2,
      width: width * scale,
      height: height * scale,
    });
  }

  const gestures = {
    onpointerdown(event) {
      if (event.isPrimary) pointers.clear();
      pointers.set(event.pointerId, event);
      dragged = 0;
    },
    onpointermove(event) {
      const before = pointers.get(event.pointerId);
      if (!before || !event.buttons) return;
      const other = [...pointers.values()].find((pointer) => pointer !== before);
      const [dx, dy] = [event.clientX - before.clientX, event.clientY - before.clientY];
      const apart = (pointer) => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) || 1;
      pointers.set(event.pointerId, event);
      dragged += Math.hypot(dx, dy);
      const step = 1 / event.currentTarget.getScreenCTM().a / pointers.size;
      if (dragged > DRAG_PIXELS) move(-dx * step, -dy * step, other ? apart(before) / apart(event) : 1);
    },
    onpointerup: (event) => pointers.delete(event.pointerId),
    onpointercancel: (event) => pointers.delete(event.pointerId),
    onwheel(event) {
      event.preventDefault();
      move(0, 0, event.deltaY > 0 ? 1.12 : 1 / 1.12);
    },
    onkeydown(event) {
      if (!ARROWS[event.key] || !event.shiftKey) return;
      event.preventDefault();
      move(...ARROWS[event.key]);
    },
  };
  const showsAll =
    view.x <= whole.x + 0.5 &&
    view.y <= whole.y + 0.5 &&
    view.x + view.width >= whole.x + whole.width - 0.5 &&
    view.y + view.height >= whole.y + whole.height - 0.5;
  return { view, whole, gestures, showsAll, zoom: (factor) => move(0, 0, factor), fit: () => setView(whole) };
}

/** A drag that ends on a cell is no tap on it. */
export const wasDragged = (event) => Boolean(event.detail) && dragged > DRAG_PIXELS;
