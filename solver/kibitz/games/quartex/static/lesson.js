// How to play Quartex.
import { abreast, captioned, right, sampleHint, wrong } from "../../learn/figures.js";
import { pieceButton } from "../../parts/controls.js";
import { button, h, row, s, table } from "../../parts/dom.js";
import { range } from "../../parts/values.js";
import { board, placing } from "./board.js";
import { BOX, EARNING, ENDING, FINISHED, HAND, MATCHING, TAKING, TURNING } from "./lesson-examples.js";
import { chip, faceWords, readCell, readPlacement, symbolShapes, tile, tileOf, tileShapes } from "./pieces.js";

const SHAPES = { Y: "yellow circle", R: "red square", B: "blue star", P: "purple cross" };
const CORNERS = ["0 0", "1 0", "1 1", "0 1"];

const at = ({ x, y }, ...children) => s("g", { transform: `translate(${x} ${y})` }, children);
const repeated = (count, draw) => range(1, count).map(draw);
const tiles = (faces) => h("div", { class: "pieces" }, faces.map(tile));

/** A few tiles, larger than the board draws them. */
function scene(label, moves, [width, height], ...over) {
  const laid = moves.map(readPlacement).map((one) => at(one, tileShapes(one.face)));
  const viewBox = `-.2 -.2 ${width + 0.4} ${height + 0.4}`;
  return s("svg", { class: "scene", viewBox, role: "img", "aria-label": label }, laid, over);
}

/** The example's cell, with `face` on it if there is one, and a cross on each corner that does not match. */
function fitting({ board: moves, cell, clashes }, face) {
  const cross = (corner) =>
    s(
      "g",
      { class: "clash", transform: `translate(${CORNERS[corner]})` },
      s("circle", { r: 0.12 }),
      s("path", { d: "M-.05-.05l.1.1m0-.1l-.1.1" }),
    );
  const free = s("rect", { class: "free", x: 0.06, y: 0.06, width: 0.88, height: 0.88, rx: 0.1 });
  const beside = faceWords(readPlacement(moves.at(-1)).face);
  const label = face
    ? `On the left: ${beside}. Your tile: ${faceWords(face)}.`
    : `On the left: ${beside}. On the right: a dashed cell.`;
  const place = readCell(cell);
  return scene(label, moves, [place.x + 1, 1], at(place, face ? [tileShapes(face), clashes[face].map(cross)] : free));
}

function mismatch({ needs, clashes }, face) {
  const [corner] = clashes[face];
  if (corner === undefined) return null;
  return wrong(`It does not fit: your ${SHAPES[face[corner]]} touches a ${SHAPES[needs[corner]]}.`);
}

function shapes() {
  const { board: moves, symbol, point } = FINISHED;
  const whole = ([name, words]) =>
    captioned(words, s("svg", { class: "emblem", viewBox: "-.5 -.5 1 1", "aria-hidden": "true" }, symbolShapes(name)));
  const ring = at(point, s("circle", { class: "spot", r: 0.5 }));
  return {
    title: "Finish the shapes",
    says: [
      "A tile has four corners. Each corner shows a quarter of a shape. No two tiles are alike.",
      "Where four tiles meet, they finish a shape. Whoever lays the fourth tile earns a chip. Chips are points, and the most points win.",
    ],
    picture: [
      scene(`Four tiles meet, and finish a ${SHAPES[symbol]}.`, moves, [2, 2], ring),
      abreast(Object.entries(SHAPES).map(whole)),
    ],
  };
}

function matching(face, setFace) {
  const offered = (one) => pieceButton(tile(one), () => setFace(one));
  return {
    title: "Corners must match",
    says: [
      "Lay your tile side by side with one on the table. All the corners that touch, even just at the tip, must show the same shape.",
      "Which tile fits in the dashed cell? Tap each one to try it.",
    ],
    picture: [fitting(MATCHING, face), row(Object.keys(MATCHING.clashes).map(offered))],
    result: face && (mismatch(MATCHING, face) ?? right("It fits! Star touches star, and square touches square.")),
  };
}

function turning(tried, setFace) {
  const face = tried ?? TURNING.start;
  const handle = (label, corners) =>
    button(label, () => setFace(corners.map((corner) => face[corner]).join("")), { repeats: true });
  return {
    title: "Tiles turn and flip",
    says: [
      "You may turn a tile round, and flip it over like a pancake.",
      "Make the last tile fit. It needs a flip, and some turning too.",
    ],
    picture: [fitting(TURNING, face), row(handle("Turn ↻", [3, 0, 1, 2]), handle("Flip ⇆", [1, 0, 3, 2]))],
    result: mismatch(TURNING, face) ?? right("It fits! On this page, Kibitz turns and flips your tiles for you."),
  };
}

function earning(move, setMove) {
  const options = Object.keys(EARNING.moves).map((one) => ({ move: one, ...readPlacement(one) }));
  const { cells, asking } = placing("lesson", move ? [] : options, (option) => setMove(option.move));
  const fresh = move ? [readPlacement(move)] : [];
  const earned = EARNING.moves[move];
  const hand = EARNING.hand.filter((held) => !move || held !== tileOf(fresh[0].face));
  const verdict = earned
    ? right("You finished a red square, and that earns a red chip!")
    : "That fits, but it finishes no shape. Take it back, and try another cell.";
  return {
    title: "Earn a chip",
    says: [
      "On this page, tap a dashed cell, and then the tile. If only one tile fits there, it is laid at once. Can you finish the red square?",
    ],
    picture: [
      board("lesson", {
        laid: [...EARNING.board.map(readPlacement), ...fresh],
        points: earned ? [EARNING.point] : [],
        ...{ fresh, cells },
      }),
      row("You hold", tiles(hand), earned && chip(earned), move && button("Take it back", () => setMove(null))),
      asking,
    ],
    result: move && verdict,
  };
}

function takingNews(now, before) {
  if (!before) return `There are ${now.stack} left in the stack, so each red chip is worth ${now.stack}.`;
  return now.scores[0] < before.scores[0]
    ? `Now each is worth only ${now.stack}. That chip made your own score go down!`
    : `Now each red chip is worth only ${now.stack}, your rival's too.`;
}

function worth(tried, setTaken) {
  const taken = tried ?? 0;
  const { stack, held, scores } = TAKING[taken];
  const pile = (count) =>
    h(
      "span",
      { role: "img", "aria-label": `Red chips: ${count}` },
      repeated(count, () => chip("R")),
    );
  const holder = (name, seat) => [name, pile(held[seat]), `${held[seat]} × ${stack} = ${scores[seat]}`];
  return {
    title: "What a chip is worth",
    says: [
      `Each shape has a stack of ${BOX.stack} chips. A chip is worth as many points as there are chips left in its stack. So taking one makes every chip of that kind worth less.`,
    ],
    picture: [
      table(["Where", "Red chips", "Points"], [["Stack", pile(stack), ""], ...["You", "Rival"].map(holder)]),
      row(
        button("Take a red chip", () => setTaken(taken + 1), { disabled: !TAKING[taken + 1], repeats: true }),
        button("Put one back", () => setTaken(taken - 1), { disabled: !taken, repeats: true }),
      ),
    ],
    result: takingNews(TAKING[taken], TAKING[taken - 1]),
  };
}

const turns = () => ({
  title: "Taking turns",
  says: [
    `Everyone draws ${BOX.hand} tiles from the bag, and hides them. A few tiles may be removed first, face up or face down, so that the rest share evenly. The youngest lays any tile to begin.`,
    "On your turn, lay one tile if you can. Take a chip for each shape that it finishes, unless that stack is empty. Then draw a new tile.",
    `Nothing fits? Show your tiles, set them aside, and draw ${BOX.hand} new ones. Do so again until you can lay one, and lay it. The tiles that you set aside go back in the bag. If nothing in the bag fits either, you are out, but you still score.`,
  ],
  picture: captioned("Your hand", tiles(HAND)),
});

function ending() {
  const kind = ({ symbol, held, stack, points }) => [
    repeated(held, () => chip(symbol)),
    String(stack),
    `${held} × ${stack} = ${points}`,
  ];
  const rows = [
    ...ENDING.chips.map(kind),
    [h("div", { class: "pieces small" }, ENDING.tiles.map(tile)), "", `−${ENDING.tiles.length}`],
    ["Your score", "", h("b", {}, String(ENDING.score))],
  ];
  return {
    title: "The end, and the score",
    says: [
      "The game ends when everyone is out or has no tiles.",
      "Each chip scores what it is worth at the end. Each tile that you still hold costs 1 point. The highest score wins, and a tie is a shared win.",
    ],
    picture: table(["You have", "Left in the stack", "Points"], rows),
  };
}

function hints() {
  const [move] = Object.entries(EARNING.moves).find(([, earned]) => earned);
  const mark = { ...readPlacement(move), kind: "hint", proven: true };
  const ring = s("rect", { class: "ring", width: 1, height: 1, rx: 0.04 });
  const marked = s("g", { class: "marks hint" }, at(mark, tileShapes(mark.face), ring));
  return {
    title: "Ask for a hint",
    says: [
      "In a game, tap Hints. Kibitz shows a good move, your chance to win, and why. Blue marks show what it speaks of. Tap Play to make the move.",
    ],
    picture: [
      scene("The hint's tile is ringed on the board.", EARNING.board, [2, 2], marked),
      sampleHint(tile(mark.face), "60%", "It takes a red chip."),
    ],
  };
}

export const lesson = { screens: [shapes, matching, turning, earning, worth, turns, ending, hints] };
