// The deck that new games use: Kibitz's own, or one that was uploaded.
import { listOf, numbers, optional, text } from "../../library/shapes.js";
import { button, h, note, row } from "../../parts/dom.js";
import { fileButton } from "../../parts/files.js";
import { offer } from "../../parts/sheets.js";
import { canonical, counted } from "../../parts/values.js";
import { asked } from "../../store/server.js";
import { remembered } from "../../store/store.js";
import { previewDeck } from "./deck-preview.js";

export const hirmuState = () =>
  remembered("hirmu", { mode: "multi-card", players: 2, hand: [], attribute: null, laid: 1, upload: null });

export const builtInDeck = () => asked("/page/deck", {}).value?.deck;

export const describe = (deck, isOwn) =>
  `${isOwn ? "Your own deck" : "The Kibitz deck"}: ${counted(deck.cards.length, "card")}, with ${deck.attributes.join(", ")}`;

const use = (upload) => hirmuState()[1]({ upload, hand: [], attribute: null });

export const keptDeck = {
  name: "decks",
  noun: "deck",
  shape: {
    deck: {
      attributes: listOf(text),
      cards: listOf({ name: text, clan: optional(text), values: optional(numbers), symbols: optional(numbers) }),
    },
    notes: listOf(text),
  },
  current() {
    const [{ upload }] = hirmuState();
    return upload && { deck: upload.deck, notes: upload.notes };
  },
  covers: (one, other) => canonical(one.deck) === canonical(other.deck),
  use,
  describe: ({ deck }) => describe(deck, true),
};

export function deckChooser() {
  const [{ upload: own }] = hirmuState();
  const deck = own?.deck ?? builtInDeck();
  const drop = () =>
    offer("Go back to the Kibitz deck?", "Games that you began with your own deck keep it.", [
      ["Use the Kibitz deck", () => use(null)],
    ]);
  return h(
    "div",
    { class: "stack" },
    deck && note(`${describe(deck, own)}. `, own?.notes.join(" ")),
    row(
      fileButton("Upload your own deck", (file) => previewDeck(file, use)),
      own && button("Use the Kibitz deck", drop),
    ),
  );
}
