// The Quartex board: tiles, marks, cells to tap, and pan and zoom.
import { button, groupBy, h, s, sheet, show } from "/static/parts/dom.js";
import { pieceButton } from "/static/parts/pieces.js";
import { faceWords, readPlacement, tile, tileShapes } from "./pieces.js";

const DRAG_PIXELS = 8;
const SMALLEST = 2.5;
const LARGEST = 70;

/** Keeps the view box, which follows the board until the user moves it. */
function camera(svg) {
  let whole = { x: 0, y: 0, width: 5, height: 5 };
  let own = null;
  let dragged = 0;
  const pointers = new Map();
  const apply = () => svg.setAttribute("viewBox", Object.values(own ?? whole).join(" "));
  const unitsAPixel = () => 1 / svg.getScreenCTM().a;

  function move(dx, dy, factor = 1) {
    const { x, y, width, height } = own ?? whole;
    const scale = Math.min(Math.max(width * factor, SMALLEST), LARGEST) / width;
    own = { x: x + dx + (width * (1 - scale)) / 2, y: y + dy + (height * (1 - scale)) / 2, width: width * scale, height: height * scale };
    apply();
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, event);
    dragged = 0;
  });
  svg.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before || !event.buttons) return;
    const other = [...pointers.values()].find((pointer) => pointer !== before);
    const [dx, dy] = [event.clientX - before.clientX, event.clientY - before.clientY];
    const apart = (pointer) => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) || 1;
    pointers.set(event.pointerId, event);
    dragged += Math.hypot(dx, dy);
    const step = unitsAPixel() / pointers.size;
    if (dragged > DRAG_PIXELS) move(-dx * step, -dy * step, other ? apart(before) / apart(event) : 1);
  });
  for (const type of ["pointerup", "pointercancel"]) svg.addEventListener(type, (event) => pointers.delete(event.pointerId));
  svg.addEventListener("click", (event) => event.detail && dragged > DRAG_PIXELS && event.stopPropagation(), true);
  svg.addEventListener("wheel", (event) => { event.preventDefault(); move(0, 0, event.deltaY > 0 ? 1.12 : 1 / 1.12); });
  svg.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (step) { event.preventDefault(); move(...step); }
  });

  return {
    zoom: (factor) => move(0, 0, factor),
    fit() { own = null; apply(); },
    frame(cells) {
      const span = (axis) => {
        const [low, high] = [Math.min, Math.max].map((pick) => pick(...(cells.length ? cells.map((cell) => cell[axis]) : [0])));
        const size = Math.max(high - low + 1.8, 4.5);
        return [(low + high + 1 - size) / 2, size];
      };
      const [[x, width], [y, height]] = [span("x"), span("y")];
      whole = { x, y, width, height };
      apply();
    },
  };
}

const at = ({ x, y }, attributes, ...children) => s("g", { transform: `translate(${x} ${y})`, ...attributes }, children);
const where = ({ x, y }) => `column ${x}, row ${y}`;

function ruler(cells) {
  const [xs, ys] = ["x", "y"].map((axis) => [...new Set(cells.map((cell) => cell[axis]))]);
  return s("g", { class: "ruler", "aria-hidden": "true" },
    xs.map((x) => s("text", { x: x + 0.5, y: Math.min(...ys) - 0.1 }, String(x))),
    ys.map((y) => s("text", { x: Math.min(...xs) - 0.18, y: y + 0.57 }, String(y))));
}

function tappable(place, label, onpick, ...children) {
  const onkeydown = (event) => { if (event.key === "Enter" || event.key === " ") { event.preventDefault(); onpick(); } };
  return at(place, { role: "button", tabindex: 0, "aria-label": label, onclick: onpick, onkeydown }, children);
}

function pickFace(options, signal) {
  const grid = (title, items, draw) => sheet(title, (done) =>
    h("div", { class: "pieces large" }, items.map((item) => pieceButton(tile(draw(item)), () => done(item)))), signal);
  const byFace = (faces) => (faces.length === 1 ? faces[0] : grid("Which way up does it lie?", faces, (option) => option.face));
  if (options.length <= 16) return byFace(options);
  return grid("Which tile?", [...new Set(options.map((option) => option.tile))], (name) => name)
    .then((name) => name && byFace(options.filter((option) => option.tile === name)));
}

export function createBoard(signal) {
  const [laidLayer, markLayer, cellLayer] = [s("g", {}), s("g", { class: "marks" }), s("g", {})];
  const svg = s("svg", { role: "group", "aria-label": "Board. Arrow keys move it.", tabindex: 0 }, laidLayer, markLayer, cellLayer);
  const view = camera(svg);
  const tools = h("div", { class: "zoom" },
    button("−", () => view.zoom(1.3), { "aria-label": "Zoom out" }),
    button("+", () => view.zoom(1 / 1.3), { "aria-label": "Zoom in" }),
    button("Fit", view.fit));
  let shown = [];

  return {
    element: h("div", { class: "board" }, svg, tools),

    /** `options` are the placements that may be made, and `fresh` are laid tiles to point out. */
    draw({ laid, options = [], empty = [], fresh = [], onmove }) {
      const tiles = laid.map(readPlacement);
      const cells = groupBy(options, ({ x, y }) => `${x},${y}`);
      const blanks = empty.map(([x, y]) => ({ x, y }));
      shown = [...tiles, ...blanks, ...[...cells.values()].map(([first]) => first)];
      show(laidLayer, ruler(shown),
        blanks.map((blank) => at(blank, {}, s("rect", { class: "blank", x: 0.02, y: 0.02, width: 0.96, height: 0.96 }))),
        tiles.map((one) => at(one, { role: "img", "aria-label": `${where(one)}: ${faceWords(one.face)}` }, tileShapes(one.face))),
        fresh.map(readPlacement).map((one) => at(one, {}, s("circle", { class: "fresh", cx: 0.5, cy: 0.5, r: 0.07 }))));
      show(cellLayer, [...cells.values()].map((here) => tappable(here[0], `Lay a tile at ${where(here[0])}`, async () => {
        const picked = await pickFace(here, signal);
        if (picked) onmove(picked.move);
      }, s("rect", { class: "free", x: 0.06, y: 0.06, width: 0.88, height: 0.88, rx: 0.1 }))));
      view.frame(shown);
    },

    /** Tiles that are only proposed, each with a short label. */
    mark(marks) {
      const places = marks.map(({ move, label, proven }) => ({ ...readPlacement(move), label, proven }));
      show(markLayer, places.map((one) => at(one, { class: one.proven ? "proven" : "estimated", "aria-hidden": "true" },
        tileShapes(one.face), s("rect", { class: "ring", width: 1, height: 1, rx: 0.04 }),
        s("rect", { class: "tag", x: 0.21, y: 0.36, width: 0.58, height: 0.28, rx: 0.14 }), s("text", { x: 0.5, y: 0.57 }, one.label))));
      view.frame([...shown, ...places]);
    },
  };
}
