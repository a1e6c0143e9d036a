// How a domino game is shown.
import { pieceButton } from "../../parts/controls.js";
import { button, card, h, note, row, spread, table } from "../../parts/dom.js";
import { counted, groupBy, minus, percent, signed, size } from "../../parts/values.js";
import { domino, grouping, TILES } from "./pieces.js";

const WORDS = { wall: "Draw from the wall", keep: "Keep all", take: "Take", discard: "Discard" };

const label = ({ verb, tile }) => [h("span", {}, WORDS[verb]), tile && domino(tile)];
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

function prices({ groups, singles: [one, two, three] }) {
  const points = ["Points", ...Object.values(groups).map(signed)];
  return h(
    "details",
    { class: "card" },
    h("summary", {}, "How a hand scores"),
    note("A group is two or more tiles that all show one number. Kibitz finds your best groups for you."),
    table(["Tiles", ...Object.keys(groups)], [points], { class: "prices" }),
    note(`A tile in no group is a single. One costs ${one}, two cost ${two}, and more cost ${three / 3} each.`),
  );
}

function draw(state, tools) {
  const { view, facts, options, marks, lit } = state;
  const { seat, nameOf, pick, weighs } = tools;
  const markOf = ({ move }) => marks.findLast(({ parts }) => parts.move === move)?.kind ?? "";
  const discards = new Map(options.filter(({ verb }) => verb === "discard").map((option) => [option.tile, option]));
  const light = (name) => (lit.pieces.includes(name) ? "lit" : "");
  const held = (name, suit) => h("span", { class: `held ${light(name)}` }, domino(name, suit));
  const isOurs = view.to_move === seat;

  function discardButton(name, suit) {
    const option = discards.get(name);
    const attributes = {
      "aria-label": `Discard ${name}`,
      class: `piece ${(option && markOf(option)) || light(name)}`,
      disabled: !option,
    };
    return pieceButton(domino(name, suit), () => pick(option), undefined, attributes);
  }
  const moveButton = (option) =>
    button(label(option), () => pick(option), {
      class: `move ${weighs || marks.length ? markOf(option) || light(option.tile) : "primary"}`,
      "data-key": option.move,
    });
  const hand = (groups, other) =>
    groups &&
    card(
      other === seat
        ? `Your hand scores ${minus(groups.score)}`
        : `${nameOf(other)}'s hand scores ${minus(groups.score)}`,
      grouping(groups, other === seat && isOurs && discards.size ? discardButton : held),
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
    side: [tableCard(state, tools), prices(facts.prices)],
    extra: helpfulTiles,
  };
}

export const dominoTable = { draw, label, piece: (name) => domino(name), mention: ({ piece }) => domino(piece) };
