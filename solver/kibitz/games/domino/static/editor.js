// Setting up a domino table.
import { choice, stepper } from "../../parts/controls.js";
import { card, h, spread } from "../../parts/dom.js";
import { sorter } from "../../parts/sorter.js";
import { listed, range, size } from "../../parts/values.js";
import { domino, TILES } from "./pieces.js";

const FIRST_HAND = 3;

function blank({ players, seat }) {
  const hands = range(0, players - 1).map((other) => ({
    hand: other === seat ? [] : FIRST_HAND,
    known: [],
    discard: null,
  }));
  return { game: "domino", phase: "draw", to_move: seat, dead: [], players: hands };
}

const faceDown = ({ dead, dead_face_down = 0 }) => (Array.isArray(dead) ? dead_face_down : dead);

function placesOf(position, { seat, nameOf, isWrong }) {
  const places = position.players.flatMap((player, other) => {
    const [whose, tag] = other === seat ? ["Your", "you"] : [`${nameOf(other)}'s`, `P${other + 1}`];
    const isListed = other === seat || Array.isArray(player.hand);
    const field = isListed ? "hand" : "known";
    const held = {
      label: isListed ? `${whose} hand` : `Seen in ${whose.toLowerCase()} hand`,
      tag,
      isWrong: isWrong("players", other, "hand") || isWrong("players", other, "known"),
      get: (draft) => listed(draft.players[other][field]),
      set(draft, tiles) {
        const holder = draft.players[other];
        Object.assign(holder, { known: holder.known.filter((name) => tiles.includes(name)), [field]: tiles });
      },
    };
    const discard = {
      label: `${whose} discard`,
      tag: `${tag} ↓`,
      most: 1,
      isWrong: isWrong("players", other, "discard"),
      get: (draft) => [draft.players[other].discard].filter(Boolean),
      set: (draft, [tile = null]) => Object.assign(draft.players[other], { discard: tile }),
    };
    return [{ ...held, isOwn: other === seat }, discard];
  });
  const dead = {
    label: "Dead tiles",
    tag: "dead",
    isWrong: isWrong("dead"),
    get: (draft) => listed(draft.dead),
    set: (draft, tiles) => Object.assign(draft, { dead: tiles, dead_face_down: faceDown(draft) }),
  };
  return [...places.filter(({ isOwn }) => isOwn), dead, ...places.filter(({ isOwn }) => !isOwn)];
}

function draw(position, tools) {
  const { change, nameOf } = tools;
  const counter = (label, count, set) =>
    spread(
      h("span", {}, label),
      stepper(label, count, [0, TILES.length], (now) => change((draft) => set(draft, now))),
    );
  const hidden = (player, other) =>
    !Array.isArray(player.hand) &&
    counter(`Tiles that ${nameOf(other).toLowerCase()} holds`, size(player.hand), (draft, hand) =>
      Object.assign(draft.players[other], { hand }),
    );
  const phases = [
    ["draw", "Draw"],
    ["discard", "Keep or discard"],
  ];
  return {
    main: card(
      null,
      sorter({ pool: TILES, places: placesOf(position, tools), piece: (name) => domino(name) }, position, change),
    ),
    side: [
      choice("What do they do next?", phases, position.phase, (phase) =>
        change((draft) => Object.assign(draft, { phase })),
      ),
      position.players.map(hidden),
      counter("Dead tiles face down", faceDown(position), (draft, count) =>
        Object.assign(draft, { dead: listed(draft.dead), dead_face_down: count }),
      ),
    ],
  };
}

const missing = ({ players }, seat) => (listed(players[seat].hand).length ? null : "Tap the tiles of your hand.");

export const editor = { blank, draw, missing };
