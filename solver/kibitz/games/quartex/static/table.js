// How a Quartex game is shown.
import { toggle } from "../../parts/controls.js";
import { button, card, h, note, row, say, spread, table } from "../../parts/dom.js";
import { offer } from "../../parts/sheets.js";
import { counted, listed, minus, size } from "../../parts/values.js";
import { sentence } from "../../parts/words.js";
import { asked } from "../../store/server.js";
import { passing } from "../../store/store.js";
import { board, placing } from "./board.js";
import { tileFinder } from "./corners.js";
import { chip, chipWorth, mention, readPlacement, SYMBOLS, tile, tileOf } from "./pieces.js";

const STUCK = { swap: "Stuck, and redrew", out: "Stuck and out" };
const WAYS = [
  ["Lay it as it is:", "Turn it a quarter to the right ↻:", "Turn it half round:", "Turn it a quarter to the left ↺:"],
  [
    "Flip it left to right ⇆:",
    "Flip it left to right ⇆, then turn it a quarter to the right ↻:",
    "Flip it left to right ⇆, then turn it half round:",
    "Flip it left to right ⇆, then turn it a quarter to the left ↺:",
  ],
];

const label = ({ move, face, x, y }) => STUCK[move] ?? [tile(face), h("span", {}, minus(`${x},${y}`))];

const howToLay = ({ face, flipped, turns }) => [h("span", {}, WAYS[Number(flipped)][turns]), tile(face)];

/** A reason tells only what sets a move apart, which may not be the chips that it takes. */
function earnings({ x, y }, { earns }) {
  const chips = (earns[`${x},${y}`] ?? []).map(chip);
  return chips.length > 0 && h("p", { class: "earns" }, say`Earns ${h("span", {}, chips)}`);
}

function hand(tiles, marks, lit) {
  const held = (name) => {
    const mark = marks.findLast(({ parts }) => parts.tile === name);
    const kind = mark?.kind ?? (lit.pieces.map(tileOf).includes(name) ? "lit" : "");
    return h("span", { class: `held ${kind}`, "aria-current": Boolean(mark) && "true", "data-key": name }, tile(name));
  };
  return h("div", { class: "hand", role: "group", "aria-label": "Your hand" }, tiles.map(held));
}

function stuckButton({ move }, who, play) {
  const about = "Nothing in the hand or the bag fits. A player who is out takes no further turn.";
  const ask = () =>
    offer(who === "You" ? "Are you out for good?" : `Is ${who.toLowerCase()} out for good?`, about, [
      ["Yes, out", () => play(move)],
    ]);
  return button(STUCK[move], move === "out" ? ask : () => play(move));
}

function plan(view) {
  const { value, error } = asked("/page/plan", { position: view });
  if (!value) return { marks: [], words: error ? sentence(error.message) : "Planning…" };
  return {
    marks: value.moves.map((move, index) => ({
      ...readPlacement(move),
      kind: "hint",
      label: String(index + 1),
      proven: true,
    })),
    words: `If nobody else moved, these would bring you to ${value.score} (proven best).`,
  };
}

function scores({ view, facts }, nameOf) {
  const held = (symbol, index, player) =>
    player.chips[symbol] > 0 && h("span", {}, chip(symbol), `${player.chips[symbol]} × ${facts.worth[index]}`);
  const rows = view.players.map((player, seat) => [
    player.out ? `${nameOf(seat)} (out)` : nameOf(seat),
    h(
      "span",
      { class: "chips" },
      Object.keys(SYMBOLS).map((symbol, index) => held(symbol, index, player)),
    ),
    minus(-size(player.hand)),
    h("b", {}, minus(facts.scores[seat])),
  ]);
  return card(
    view.to_move === null ? "How the scores add up" : "Scores",
    table(["Player", "Chips × worth", "Tiles held", "Score"], rows),
    spread(h("b", {}, "A chip is worth"), chipWorth(facts.worth)),
    note("That is how many chips are left in its stack. Each tile that you still hold costs 1 point."),
  );
}

function draw(state, { seat, nameOf, scope, pick, play }) {
  const { view, facts, options, marks, lit } = state;
  const isOver = view.to_move === null;
  const [isPlanning, setPlanning] = passing(`plan ${scope}`, false);
  const planned = isPlanning && plan(view);
  const laid = view.board.map(readPlacement);
  const { cells, asking } = placing(
    scope,
    options.filter((option) => option.tile),
    (option) => {
      setPlanning(false);
      pick(option);
    },
  );
  const shown = planned ? planned.marks : marks.map((mark) => ({ ...mark, ...mark.parts }));
  const stuck = options
    .filter((option) => !option.tile)
    .map((option) => stuckButton(option, nameOf(view.to_move), play));
  const how = planned ? planned.words : marks.length > 0 && howToLay(marks.at(-1).parts);
  const unseen = h("summary", {}, `${counted(facts.unseen.length, "unseen tile")}, ${facts.bag} in the bag`);
  return {
    main: [
      board(scope, {
        laid,
        fresh: laid.slice(-1),
        marks: shown,
        cells,
        ...(!planned && { lit: lit.cells, points: lit.points }),
      }),
      isOver && scores(state, nameOf),
      spread(
        hand(listed(view.players[seat].hand), planned ? [] : marks, lit),
        !planned && marks.length > 0 && earnings(marks.at(-1).parts, facts),
      ),
      h(
        "div",
        { class: "below-hand" },
        h("p", { class: "how", role: "status" }, how),
        row(view.to_move === seat && toggle("Plan", isPlanning, setPlanning), stuck),
      ),
      asking,
    ],
    side: [
      !isOver && scores(state, nameOf),
      h("details", { class: "card" }, unseen, h("div", { class: "pieces small" }, facts.unseen.map(tile))),
    ],
  };
}

const piece = (name) => (/\d/.test(name) ? h("span", { class: "hand-size" }, name) : tile(name));

export const quartexTable = { draw, label, mention, piece, finder: tileFinder };
