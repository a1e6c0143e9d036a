// Which part of the board is on screen. Tiles never get too small to read, unless the player zooms out.
import { passing } from "../../store/store.js";

const DRAG_PIXELS = 8;
const [WHEEL_NOTCH, LINE_PIXELS, NOTCH_ZOOM] = [100, 33, 1.12];
const MOST_STRETCH = 1.4; // Of what is readable, to show what a reason speaks of.
const [NARROWEST, WIDEST] = [2.5, 70]; // In cells.
const readableCells = () =>
  matchMedia("(min-width: 860px)").matches ? { width: 16, height: 11 } : { width: 7, height: 7 };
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
    return [Math.min(Math.max(centred, whole[start]), whole[start] + whole[length] - size), size];
  };
  const [[x, width], [y, height]] = [span("x", "width"), span("y", "height")];
  return { x, y, width, height };
}

/** The player's own view lasts until there is something else to look at. */
export function camera(scope, cells, needed, wished) {
  const [whole, both, readable] = [boxOf(cells), boxOf([...needed, ...wished], 0), readableCells()];
  const isNear = both.width <= MOST_STRETCH * readable.width && both.height <= MOST_STRETCH * readable.height;
  const focus = isNear ? [...needed, ...wished] : needed;
  const name = `camera ${scope} ${needed.map(({ x, y }) => `${x},${y}`)}`;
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
      const pixels = (delta) =>
        Math.max(-WHEEL_NOTCH, Math.min(delta * (event.deltaMode ? LINE_PIXELS : 1), WHEEL_NOTCH));
      const [across, down] = [pixels(event.deltaX), pixels(event.deltaY)];
      if (Math.abs(across) > Math.abs(down)) move(across / event.currentTarget.getScreenCTM().a, 0);
      // A trackpad's pinch comes as a wheel with Ctrl, in much smaller steps.
      else move(0, 0, NOTCH_ZOOM ** ((event.ctrlKey ? pixels(8 * down) : down) / WHEEL_NOTCH));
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
  const needsTools = !showsAll || view !== usual;
  return {
    view,
    whole,
    gestures,
    showsAll,
    needsTools,
    zoom: (factor) => move(0, 0, factor),
    fit: () => setView(whole),
  };
}

/** A drag that ends on a cell is no tap on it. */
export const wasDragged = (event) => Boolean(event.detail) && dragged > DRAG_PIXELS;
