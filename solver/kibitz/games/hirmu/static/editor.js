// Setting up a Hirmu table.
import { choice, stepper } from "../../parts/controls.js";
import { card, h, note, spread } from "../../parts/dom.js";
import { sorter } from "../../parts/sorter.js";
import { listed, range, size } from "../../parts/values.js";
import { builtInDeck } from "./deck.js";
import { nameTag } from "./pieces.js";

const [CLAN_HAND, USUAL_HAND] = [4, 5];

function blank({ players, seat, options: { hand_size = USUAL_HAND, ...options } }) {
  if (options.mode === "multi-card") Object.assign(options, { hand_size });
  const isOneCard = options.mode === "one-card";
  const player = (other) => ({
    hand: other === seat || isOneCard ? [] : (options.hand_size ?? CLAN_HAND),
    won: [],
    ...(isOneCard && { pile: 1 }),
  });
  return { game: "hirmu", ...options, to_move: seat, players: range(0, players - 1).map(player) };
}

/** A rival's cards go between its hand and the table, so that it holds as many as before. */
function setLaid(player, laid) {
  if (!Array.isArray(player.hand))
    Object.assign(player, { hand: Math.max(player.hand + size(player.laid) - laid, 0), laid });
}

/** Those from the leader up to the mover have laid, and nobody else. */
function settleTrick(draft) {
  const { players, attribute, leader, to_move: mover } = draft;
  const afterLeader = (seat) => (seat - leader + players.length) % players.length;
  for (const [seat, player] of players.entries()) {
    const hasLaid = attribute && afterLeader(seat) < afterLeader(mover);
    setLaid(player, hasLaid ? Math.max(size(player.laid), 1) : 0);
    if (!hasLaid && Array.isArray(player.hand)) player.hand.push(...listed(player.laid).splice(0));
  }
}

/** In the one-card game the card that is turned up goes with the lead. */
function setMover(draft, { to_move: mover }) {
  const [was, now] = [draft.players[draft.to_move], draft.players[mover]];
  if (draft.mode === "one-card") [was.hand, now.hand] = [now.hand, was.hand];
  draft.to_move = mover;
  settleTrick(draft);
}

const holderOf = ({ mode, to_move: mover }, seat) => (mode === "one-card" ? mover : seat);

function placesOf(position, { seat, nameOf, isWrong }) {
  const place = (other, field, label, tag, most) => ({
    ...{ label, tag, most, isWrong: isWrong("players", other, field) },
    get: (draft) => listed(draft.players[other][field]),
    set: (draft, cards) => Object.assign(draft.players[other], { [field]: cards }),
  });
  const won = (_, other) =>
    place(other, "won", `Won by ${nameOf(other).toLowerCase()}`, other === seat ? "you won" : `P${other + 1} won`);
  return [
    position.mode === "one-card"
      ? place(position.to_move, "hand", "The leader's card", "up", 1)
      : place(seat, "hand", "Your hand", "hand"),
    ...position.players.map(won),
    ...(position.attribute ? [place(seat, "laid", "Laid by you", "laid")] : []),
  ];
}

function trick(position, deck, { change, nameOf }) {
  function name(draft, attribute) {
    const leader = attribute && (draft.leader ?? (draft.to_move + draft.players.length - 1) % draft.players.length);
    Object.assign(draft, { attribute, leader });
    settleTrick(draft);
  }
  const leaders = position.players.map((_, other) => [other, nameOf(other)]);
  return [
    choice(
      "Named in this trick",
      [[null, "Nothing yet"], ...deck.attributes],
      position.attribute ?? null,
      (attribute) => change((draft) => name(draft, attribute)),
    ),
    position.attribute &&
      choice("Who led it?", leaders, position.leader, (leader) =>
        change((draft) => settleTrick(Object.assign(draft, { leader }))),
      ),
  ];
}

function draw(position, tools) {
  const { change, seat, nameOf, isWrong } = tools;
  const deck = position.deck ?? builtInDeck();
  if (!deck) return { main: note("Fetching the deck…") };
  const isOneCard = position.mode === "one-card";
  function counts(player, other) {
    const counter = (field, label) => {
      const set = (count) =>
        change(({ players }) =>
          field === "laid" ? setLaid(players[other], count) : Object.assign(players[other], { [field]: count }),
        );
      const text = h("span", { class: isWrong("players", other, field) ? "fault" : null }, label);
      return spread(
        text,
        stepper(`${nameOf(other)}: ${label.toLowerCase()}`, size(player[field]), [0, deck.cards.length], set),
      );
    };
    const counters = [
      isOneCard ? counter("pile", "Cards in the pile") : other !== seat && counter("hand", "Cards in the hand"),
      other !== seat && position.attribute && counter("laid", "Laid face down"),
      !listed(player.won).length && counter("won", "Cards won, if you do not know which"),
    ].filter(Boolean);
    return counters.length > 0 && h("div", { class: "pile", "data-key": other }, h("b", {}, nameOf(other)), counters);
  }
  const pool = deck.cards.filter((entry) => position.specials !== false || !entry.special).map(({ name }) => name);
  return {
    main: card(null, sorter({ pool, places: placesOf(position, tools), piece: nameTag }, position, change)),
    side: [!isOneCard && trick(position, deck, tools), position.players.map(counts)],
  };
}

function missing(position, seat) {
  const { hand, laid } = position.players[holderOf(position, seat)];
  if (size(hand) + size(laid)) return null;
  return position.mode === "one-card" ? "Tap the card that the leader has turned up." : "Tap the cards of your hand.";
}

const rules = ({ mode }, pick) => [
  pick("Mode", "mode", ["one-card", "multi-card", "clan"]),
  mode === "multi-card" && pick("Cards in a hand", "hand_size", range(3, 10)),
  pick("Compare", "compare", ["numbers", "symbols"]),
  pick("Specials", "specials", [
    [true, "With"],
    [false, "Without"],
  ]),
];

function optionsOf({ mode, deck, compare = "numbers", specials = true, hand_size = USUAL_HAND }) {
  return { mode, deck, compare, specials, ...(mode === "multi-card" && { hand_size }) };
}

/** A trick in progress is dropped. In another mode, so are the counts of what the rivals hold. */
function refit(draft, blank, { seat }) {
  const players = draft.players.map(({ laid, ...player }, other) => {
    const hand = Array.isArray(player.hand) ? [...player.hand, ...listed(laid)] : player.hand + size(laid);
    if (draft.mode === blank.mode) return { ...player, hand };
    return { ...blank.players[other], won: player.won, ...(other === seat && { hand: listed(hand) }) };
  });
  return { ...blank, players, to_move: draft.mode === blank.mode ? draft.to_move : seat };
}

export const editor = { blank, draw, missing, setMover, rules, optionsOf, refit };
