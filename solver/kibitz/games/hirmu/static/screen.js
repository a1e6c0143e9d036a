// Odds for a hand of cards, from our deck or the user's own.

import { adviceFor, chance } from "../../parts/advice.js";
import { choice, heading, pieceButton } from "../../parts/controls.js";
import { button, card, columns, h, note, row, spread } from "../../parts/dom.js";
import { hintsCard } from "../../parts/hints.js";
import { sharePosition } from "../../parts/sheets.js";
import { capital, groupBy, percent, range, toggled } from "../../parts/values.js";
import { gameEntrance } from "../../screens/new-game.js";
import { asked } from "../../store/server.js";
import { builtInDeck, deckChooser, hirmuState } from "./deck.js";
import { hirmuCard, hirmuLabel, nameTag } from "./pieces.js";
import { hirmuTable } from "./table.js";

export const HIRMU_MODES = ["one-card", "multi-card", "clan"];
const TABS = [
  ["", "Pick your cards"],
  ["follow", "Follow a game"],
];
const follows = ({ mode, attribute }) => mode !== "one-card" && attribute !== null;

function settings(state, change, deck) {
  const setMode = (mode) =>
    change(({ hand }) => ({ mode, laid: 1, hand: hand.slice(0, mode === "one-card" ? 1 : undefined) }));
  return card(
    null,
    choice("Mode", HIRMU_MODES, state.mode, setMode),
    choice("Players", range(2, 6), state.players, (players) => change({ players })),
    state.mode !== "one-card" &&
      choice("Named so far", [[null, "I lead"], ...deck.attributes], state.attribute, (attribute) =>
        change({ attribute }),
      ),
    follows(state) &&
      state.mode === "clan" &&
      choice("Cards the leader laid", range(1, 4), state.laid, (laid) => change({ laid })),
  );
}

function picker(state, change, deck) {
  const pick = (index) => change(({ mode, hand }) => ({ hand: mode === "one-card" ? [index] : toggled(hand, index) }));
  const cardButton = (index) =>
    pieceButton(nameTag(deck.cards[index].name), () => pick(index), state.hand.includes(index), {
      "data-key": `card ${index}`,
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
      h("h2", {}, "Tap your cards"),
      button("Clear", () => change({ hand: [] }), { disabled: !state.hand.length }),
    ),
    [...groupBy(deck.cards.keys(), (index) => deck.cards[index].clan ?? "no clan")].map(clan),
    deckChooser(),
  );
}

/** On a phone the hints are far below, so the best move stays in sight. */
function glance({ hint, chosen }) {
  const share = chosen.play === undefined ? "" : `; play it ${percent(chosen.play)} of the time`;
  const label = [hirmuLabel(chosen.parts), h("small", {}, `${chance(hint.status, chosen.win)} to win${share}`)];
  const scroll = () => document.querySelector(".advice").scrollIntoView({ block: "center" });
  return h("div", { class: "glance" }, button(label, scroll, { class: "primary wide" }));
}

function odds(state, deck) {
  if (!state.hand.length) return { panel: card("Best moves", note("Tap the cards that you hold.")) };
  const hand = state.hand.map((index) => deck.cards[index].name);
  const options = { mode: state.mode, ...(state.upload && { deck }) };
  const trick = follows(state) && { attribute: state.attribute, laid: state.laid };
  const { value, error } = asked("/page/hirmu", { options, hand, players: state.players, ...trick });
  if (!value) return { panel: card("Best moves", note(error ? `${capital(error.message)}.` : "Thinking…")) };
  const advice = adviceFor(value.position);
  const extra = () => [
    h(
      "div",
      { class: "creatures" },
      hand.map((name) => hirmuCard(deck, name)),
    ),
    row(button("Link", () => sharePosition(value.position))),
  ];
  return { panel: hintsCard(advice, hirmuTable, { extra }), best: advice.chosen && glance(advice) };
}

export function hirmuScreen(context) {
  const top = heading("Hirmu", "hirmu", TABS, context.tab && "follow");
  if (context.tab) return [top, gameEntrance(context, "hirmu")];
  const [state, change] = hirmuState();
  const deck = state.upload?.deck ?? builtInDeck();
  if (!deck) return top;
  const { panel, best } = odds(state, deck);
  return [
    top,
    columns([settings(state, change, deck), picker(state, change, deck), best], h("div", { class: "pinned" }, panel)),
  ];
}
