// How a domino game is shown.
import { pieceButton } from "../../parts/controls.js";
import { button, card, h, note, row, spread } from "../../parts/dom.js";
import { capital, counted, groupBy, minus, percent, size } from "../../parts/values.js";
import { domino, grouping, TILES } from "./pieces.js";

const WORDS = { wall: "Draw from the wall", keep: "Keep all" };

const label = ({ verb, tile }) => [h("span", {}, WORDS[verb] ?? capital(verb)), tile && domino(tile)];
const small = (tiles) =>
  h(
    "div",
    { class: "pieces small" },
    tiles.map((name) => domino(name)),
  );

function helpfulTiles({ helpful = [] }) {
  const byGain = [...groupBy(helpful, ({ gain }) => gain)].slice(0, 2);
  return byGain.map(([gain, tiles]) => [
    note(
      `These unseen tiles add ${gain}. Your next draw is one of them ${percent(tiles.length * tiles[0].odds)} of the time.`,
    ),
    small(tiles.map((one) => one.tile)),
  ]);
}

function tableCard({ view, facts }, { seat, nameOf }) {
  const seatRow = (player, other) =>
    spread(
      h("div", {}, h("b", {}, nameOf(other)), note(counted(size(player.hand), "tile"))),
      other !== seat && small(Array.isArray(player.hand) ? player.hand : player.known),
      player.discard && row(note("Discard"), domino(player.discard)),
    );
  return card(
    `${counted(facts.wall, "tile")} in the wall`,
    view.players.map(seatRow),
    view.dead.length > 0 && [note("Dead tiles"), small(view.dead)],
    facts.dead_face_down > 0 && note(`${counted(facts.dead_face_down, "dead tile")} face down`),
  );
}

function draw(state, tools) {
  const { view, facts, options, marks } = state;
  const { seat, nameOf, pick, weighs } = tools;
  const markOf = ({ move }) => marks.findLast(({ parts }) => parts.move === move)?.kind ?? "";
  const discards = new Map(options.filter(({ verb }) => verb === "discard").map((option) => [option.tile, option]));
  const isOurs = view.to_move === seat;

  function discardButton(name, suit) {
    const option = discards.get(name);
    const attributes = {
      "aria-label": `Discard ${name}`,
      class: `piece ${option ? markOf(option) : ""}`,
      disabled: !option,
    };
    return pieceButton(domino(name, suit), () => pick(option), undefined, attributes);
  }
  const moveButton = (option) =>
    button(label(option), () => pick(option), {
      class: `move ${weighs || marks.length ? markOf(option) : "primary"}`,
      "data-key": option.move,
    });
  const hand = (groups, other) =>
    groups &&
    card(
      `${other === seat ? "Your hand" : `${nameOf(other)}'s hand`} scores ${minus(groups.score)}`,
      grouping(groups, other === seat && isOurs && discards.size ? discardButton : domino),
    );
  const prompt = isOurs ? "Or tap one of your tiles to discard it." : "Or tap the tile that was discarded.";
  return {
    main: [
      view.to_move !== null &&
        h(
          "div",
          { class: "stack offered" },
          row(options.filter(({ verb }) => verb !== "discard").map(moveButton), discards.size > 0 && note(prompt)),
          !isOurs &&
            discards.size > 0 &&
            h(
              "div",
              { class: "set" },
              TILES.map((name) => discardButton(name)),
            ),
        ),
      facts.groupings.map(hand),
    ],
    side: tableCard(state, tools),
    extra: helpfulTiles,
  };
}

export const dominoTable = { draw, label, piece: (name) => domino(name), mention: ({ piece }) => domino(piece) };
