// The options that a new game and "Pick your cards" share, as far as the deck in use has them.
import { note } from "../../parts/dom.js";
import { asked } from "../../store/server.js";
import { ownDeck } from "./deck.js";

export const HIRMU_MODES = ["one-card", "multi-card", "clan"];
const SPECIALS = [
  [true, "With specials"],
  [false, "Without specials"],
];

/** The Kibitz deck has both. */
function features() {
  const cards = ownDeck()?.cards;
  const lacking = cards?.filter(({ special, symbols }) => !special && !symbols) ?? [];
  return { lacking, hasSpecials: cards?.some(({ special }) => special) ?? true };
}

export function optionsFor({ mode, compare, specials }) {
  const [deck, { lacking, hasSpecials }] = [ownDeck(), features()];
  return {
    mode,
    ...(compare === "symbols" && !lacking.length && { compare }),
    ...(!specials && hasSpecials && { specials }),
    ...(deck && { deck }),
  };
}

function withoutSymbols([{ name }]) {
  return ownDeck().cards.some(({ symbols }) => symbols)
    ? `Numbers are compared, since ${name} has no symbols.`
    : "Numbers are compared, since your deck has no symbols.";
}

/** `pick` draws the choice of a label, a field and its options. */
export function deckOptions(pick) {
  const { lacking, hasSpecials } = features();
  return [
    lacking.length ? note(withoutSymbols(lacking)) : pick("Compare", "compare", ["numbers", "symbols"]),
    hasSpecials ? pick("Special cards", "specials", SPECIALS) : note("Your deck has no special cards."),
  ];
}

/** Its value has the `most` cards of a hand. Its error says that the deck is too small. */
export const limitsOf = (form, follows = false) =>
  asked("/page/hirmu-limits", { options: optionsFor(form), players: form.players, follows });
