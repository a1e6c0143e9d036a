// Odds for a hand of cards, from our deck or the user's own.

import { adviceFor, chance } from "../../parts/advice.js";
import { choice, heading, pieceButton } from "../../parts/controls.js";
import { button, card, columns, h, note, row, spread } from "../../parts/dom.js";
import { hintsCard } from "../../parts/hints.js";
import { sharePosition } from "../../parts/sheets.js";
import { groupBy, percent, range, toggled } from "../../parts/values.js";
import { gameEntrance } from "../../screens/new-game.js";
import { asked } from "../../store/server.js";
import { builtInDeck, deckChooser, hirmuState, ownDeck } from "./deck.js";
import { typingScreen } from "./deck-typing.js";
import { deckOptions, HIRMU_MODES, limitsOf, optionsFor } from "./options.js";
import { hirmuCard, hirmuLabel, nameTag } from "./pieces.js";
import { hirmuTable } from "./table.js";

const TABS = [
  ["", "Pick your cards"],
  ["follow", "Follow a game"],
];
const follows = ({ mode, attribute }) => mode !== "one-card" && attribute !== null;

function settings(state, change, deck) {
  const pick = (label, field, options) => choice(label, options, state[field], (value) => change({ [field]: value }));
  return card(
    null,
    choice("Mode", HIRMU_MODES, state.mode, (mode) => change({ mode, laid: 1 })),
    pick("Players", "players", range(2, 6)),
    deckOptions(pick),
    state.mode !== "one-card" && pick("Named so far", "attribute", [[null, "I lead"], ...deck.attributes]),
    follows(state) && state.mode === "clan" && pick("Cards the leader laid", "laid", range(1, 4)),
  );
}

/** The cards in play, and those of the picks that a hand can hold. All are places in the deck. */
function handOf(state, deck) {
  const { value, error } = limitsOf(state, follows(state));
  const { specials = true } = optionsFor(state);
  const inPlay = [...deck.cards.keys()].filter((index) => specials || !deck.cards[index].special);
  const held = state.hand.filter((index) => inPlay.includes(index)).slice(0, value?.most);
  return { inPlay, held, most: value?.most, error };
}

function picker({ inPlay, held, most }, change, deck) {
  const pick = (index) => change({ hand: most === 1 ? [index] : toggled(held, index) });
  const cardButton = (index) =>
    pieceButton(nameTag(deck.cards[index].name), () => pick(index), held.includes(index), {
      "data-key": `card ${index}`,
      disabled: most > 1 && held.length === most && !held.includes(index),
    });
  const clan = ([name, places]) =>
    h(
      "div",
      { class: "clan", role: "group", "aria-label": name },
      note(name),
      h("div", { class: "pieces" }, places.map(cardButton)),
    );
  return card(
    null,
    spread(
      h("h2", {}, most === 1 ? "Tap your card" : most ? `Tap up to ${most} cards` : "Tap your cards"),
      button("Clear", () => change({ hand: [] }), { disabled: !held.length }),
    ),
    [...groupBy(inPlay, (index) => deck.cards[index].clan ?? "no clan")].map(clan),
    deckChooser(),
  );
}

function bestMove({ hint, chosen }) {
  const win = chance(hint.status, chosen.win);
  const odds =
    chosen.play === undefined ? `${win} to win` : `${win} to win; play it ${percent(chosen.play)} of the time`;
  return [hirmuLabel(chosen.parts), h("small", {}, odds)];
}

/** On a phone the hints are far below, so the best move, or why there is none, stays in sight. */
function glance(label) {
  const scroll = () => document.querySelector(".pinned").scrollIntoView({ block: "start" });
  return h("div", { class: "glance" }, button(label, scroll, { class: "primary wide", "data-key": "glance" }));
}

const waiting = (error) => (error ? `There is no hint: ${error.message}.` : "Thinking…");

function odds(state, { held, most, error: tooFew }, deck) {
  const without = (error) => ({ panel: card("Best moves", note(waiting(error))), best: waiting(error) });
  if (tooFew) return without(tooFew);
  if (!held.length) return { panel: card("Best moves", note("Tap the cards that you hold.")) };
  if (!most) return without();
  const [hand, options] = [held.map((index) => deck.cards[index].name), optionsFor(state)];
  const trick = follows(state) && { attribute: state.attribute, laid: state.laid };
  const { value, error } = asked("/page/hirmu", { options, hand, players: state.players, ...trick });
  if (!value) return without(error);
  const advice = adviceFor(value.position);
  const extra = () => [
    h(
      "div",
      { class: "creatures" },
      hand.map((name) => hirmuCard(deck, name, { compare: options.compare })),
    ),
    row(button("Link", () => sharePosition(value.position))),
  ];
  const best = advice.chosen ? bestMove(advice) : waiting(advice.error);
  return { panel: hintsCard(advice, hirmuTable, { extra }), best };
}

export function hirmuScreen(context) {
  if (context.tab === "deck") return typingScreen();
  const top = heading("Hirmu", "hirmu", TABS, context.tab && "follow");
  if (context.tab) return [top, gameEntrance(context, "hirmu")];
  const [state, change] = hirmuState();
  const deck = ownDeck() ?? builtInDeck();
  if (!deck) return top;
  const hand = handOf(state, deck);
  const { panel, best } = odds(state, hand, deck);
  const picking = [settings(state, change, deck), picker(hand, change, deck), best && glance(best)];
  return [top, columns(picking, h("div", { class: "pinned" }, panel))];
}
