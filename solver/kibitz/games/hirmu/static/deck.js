// The deck that new games use: Kibitz's own, or one that was typed or uploaded.
// The user's own is saved as `upload`. Once it has been typed in, its `deck` and `notes` follow from its `typed`.
import { flag, listOf, numbers, optional, text } from "../../library/shapes.js";
import { sparesOf, swapIn } from "../../library/spares.js";
import { button, compactRow, h, note, stack } from "../../parts/dom.js";
import { fileButton } from "../../parts/files.js";
import { offer } from "../../parts/sheets.js";
import { canonical, counted, same } from "../../parts/values.js";
import { asked, whenAnswered } from "../../store/server.js";
import { remembered } from "../../store/store.js";
import { previewDeck } from "./deck-preview.js";

export const NOTHING_TYPED = {
  attributes: ["length", "weight", "speed"].map((name) => ({ name, lowest_wins: false })),
  has_symbols: false,
  cards: [],
};
const NO_PICKS = { hand: [], attribute: null };

export const hirmuState = () =>
  remembered("hirmu", {
    ...{ mode: "multi-card", players: 2, compare: "numbers", specials: true, laid: 1, ...NO_PICKS },
    ...{ upload: null, openCard: null },
  });

export const builtInDeck = () => asked("/page/deck", {}).value?.deck;

/** Null until it has a whole card. */
export function ownDeck() {
  const [{ upload }] = hirmuState();
  return upload?.deck.cards.length ? upload.deck : null;
}

export function describe(deck, isOwn) {
  const [cards, attributes] = [counted(deck.cards.length, "card"), deck.attributes.join(", ")];
  return isOwn ? `Your own deck: ${cards}, with ${attributes}` : `The Kibitz deck: ${cards}, with ${attributes}`;
}

export function saveTyped(typed, openCard) {
  hirmuState()[1](({ upload }) => ({
    upload: { deck: { attributes: [], cards: [] }, notes: [], ...upload, typed, isUnread: true },
    openCard,
  }));
}

/** Asks what the typed text means, and makes that the deck. */
export function readTyped() {
  const [{ upload }, change] = hirmuState();
  if (!upload?.isUnread) return;
  const { typed } = upload;
  whenAnswered("/page/typed-deck", { typed }, ({ value, error }) => {
    const { deck, notes } = value ?? { deck: upload.deck, notes: [`Your changes cannot be read: ${error.message}.`] };
    const read = { upload: { deck, notes, typed }, ...(!same(deck, upload.deck) && NO_PICKS) };
    change((latest) => (same(latest.upload?.typed, typed) ? read : {}));
  });
}

export const keptDeck = {
  name: "decks",
  noun: "deck",
  shape: {
    deck: {
      attributes: listOf(text),
      cards: listOf({ name: text, clan: optional(text), values: optional(numbers), symbols: optional(numbers) }),
    },
    notes: listOf(text),
    typed: optional({
      attributes: listOf({ name: text, lowest_wins: flag }),
      has_symbols: flag,
      cards: listOf({ name: text, clan: text, special: flag, values: listOf(text), symbols: listOf(text) }),
    }),
  },
  current() {
    const { deck, notes, typed } = hirmuState()[0].upload ?? {};
    return deck && !same(typed, NOTHING_TYPED) ? { deck, notes, typed } : null;
  },
  covers: (one, other) =>
    other.typed ? canonical(one.typed) === canonical(other.typed) : canonical(one.deck) === canonical(other.deck),
  use: (own) =>
    hirmuState()[1]({ upload: own && { ...own, isUnread: Boolean(own.typed) }, openCard: null, ...NO_PICKS }),
  describe({ deck, typed }) {
    const { cards } = typed ?? deck;
    const first = cards.find(({ name }) => name.trim())?.name;
    const count = counted(cards.length, "card");
    return first ? `Your deck of ${count} that begins with ${first}` : `Your deck of ${count}`;
  },
};

/** The deck that was in use waits as a spare. */
export const useDeck = (own) => swapIn(keptDeck, own);

function sparesButton() {
  const spares = sparesOf(keptDeck);
  const actions = spares.map((spare) => [keptDeck.describe(spare), () => useDeck(spare)]);
  const pick = () => offer("Which deck do you want to use?", "The others stay in the Library.", actions);
  return spares.length > 0 && button("Your other decks", pick);
}

function goBack() {
  offer("Go back to the Kibitz deck?", "Yours waits under “Your other decks”. Games that you began with it keep it.", [
    ["Use the Kibitz deck", () => useDeck(null)],
  ]);
}

export const otherDecks = () => [
  fileButton("Upload your own deck", (file) => previewDeck(file, ({ deck, notes }) => useDeck({ deck, notes }))),
  sparesButton(),
];

export function deckChooser() {
  readTyped();
  const [{ upload }] = hirmuState();
  const [own, hasOwn] = [ownDeck(), Boolean(keptDeck.current())];
  const deck = own ?? builtInDeck();
  const remarks = upload?.isUnread
    ? ["Your latest changes do not count yet: they are being checked."]
    : [hasOwn && !own && "Your own deck has no finished card yet.", ...(upload?.notes ?? [])];
  return stack(
    note([deck && `${describe(deck, own)}.`, ...remarks].filter(Boolean).join(" ")),
    compactRow(
      h("a", { class: "button", href: "#/hirmu/deck" }, hasOwn ? "Edit your deck" : "Type in your own deck"),
      otherDecks(),
      hasOwn && button("Use the Kibitz deck", goBack),
    ),
  );
}
