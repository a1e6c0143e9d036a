// How a domino game is shown.
import { button, capital, card, counted, groupBy, h, note, percent, row } from "/static/parts/dom.js";
import { pieceButton } from "/static/parts/pieces.js";
import { domino, grouping } from "./pieces.js";

const WORDS = { wall: "Draw from the wall", keep: "Keep all" };

const label = ({ verb, tile }) => [h("span", {}, WORDS[verb] ?? capital(verb)), tile && domino(tile)];

function helpfulTiles({ helpful = [] }) {
  const byGain = [...groupBy(helpful, ({ gain }) => gain)].slice(0, 2);
  return byGain.map(([gain, tiles]) => [
    note(`These unseen tiles add ${gain}. Your next draw is one of them ${percent(tiles.length * tiles[0].odds)} of the time.`),
    h("div", { class: "pieces small" }, tiles.map((one) => domino(one.tile))),
  ]);
}

function draw({ view, facts, record }, { nameOf, canMove, play }) {
  const options = canMove ? facts.options : [];
  const discards = options.filter((option) => option.verb === "discard");
  const ours = view.to_move === record.seat;
  const discardButton = (name, suit) => pieceButton(domino(name, suit), () => play(discards.find((option) => option.tile === name).move), undefined, { "aria-label": `Discard ${name}` });
  const seatCard = (player, seat) => {
    const shown = Array.isArray(player.hand) ? player.hand : player.known;
    return h("div", { class: "heading" }, h("div", {}, h("b", {}, nameOf(seat)), note(counted(player.hand.length ?? player.hand, "tile"))),
      seat !== record.seat && h("div", { class: "pieces small" }, shown.map((name) => domino(name))),
      player.discard && row(note("Discard"), domino(player.discard)));
  };
  return {
    main: [
      options.length > 0 && card(null, row(options.filter((option) => option.verb !== "discard")
        .map((option) => button(label(option), () => play(option.move), { class: "primary move" }))),
      discards.length > 0 && note(ours ? "Or tap one of your tiles to discard it." : "Or tap the tile that was discarded."),
      !ours && h("div", { class: "pieces" }, discards.map((option) => discardButton(option.tile)))),
      facts.grouping && card(`Your hand scores ${facts.grouping.score}`, grouping(facts.grouping, ours && discards.length ? discardButton : domino)),
    ],
    side: card(`${counted(facts.wall, "tile")} in the wall`, view.players.map(seatCard),
      view.dead.length > 0 && [note("Dead tiles"), h("div", { class: "pieces small" }, view.dead.map((name) => domino(name)))],
      facts.dead_face_down > 0 && note(`${counted(facts.dead_face_down, "dead tile")} face down`)),
    extra: helpfulTiles,
  };
}

export const dominoGame = () => ({ draw, label, piece: (name) => domino(name) });
