// Hirmu on the page.
import { h } from "../../parts/dom.js";
import { range } from "../../parts/values.js";
import { deckChooser, keptDeck } from "./deck.js";
import { editor } from "./editor.js";
import { lesson } from "./lesson.js";
import { deckOptions, HIRMU_MODES, limitsOf, optionsFor } from "./options.js";
import { hirmuScreen } from "./screen.js";
import { hirmuTable } from "./table.js";

function tooFewCards(form) {
  const { error } = limitsOf(form);
  return error && h("p", { class: "fault", role: "status" }, `This game cannot be dealt: ${error.message}.`);
}

export default {
  styles: "page.css",
  section: {
    name: "hirmu",
    title: "Hirmu",
    short: "Hirmu",
    about: "Which card, which attribute, and how likely it is to win.",
    icon: "M5 3h14v18H5zM9 8h6M9 12h6M9 16h3",
    screen: hirmuScreen,
  },
  table: hirmuTable,
  editor,
  lesson,
  keeps: keptDeck,
  setup: {
    defaults: { mode: "multi-card", handSize: 5, compare: "numbers", specials: true },
    fields: (form, pick) => [
      pick("Mode", "mode", HIRMU_MODES),
      form.mode === "multi-card" && pick("Cards in a hand", "handSize", range(3, 10)),
      deckOptions(pick),
      deckChooser(),
      tooFewCards(form),
    ],
    variant: (options) => options.mode,
    settings: (form) => ({
      options: { ...optionsFor(form), ...(form.mode === "multi-card" && { hand_size: form.handSize }) },
    }),
  },
};
