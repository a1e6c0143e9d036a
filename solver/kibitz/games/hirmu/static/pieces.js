// A Hirmu card, and a move in words.
import { capital, h } from "/static/parts/dom.js";

export function hirmuCard(deck, name, compare = "numbers") {
  const entry = deck.cards.find((other) => other.name === name);
  const values = (compare === "symbols" ? entry.symbols : entry.values) ?? {};
  return h(
    "span",
    { class: "creature" },
    h("b", {}, name),
    h("i", {}, entry.special ? "special" : (entry.clan ?? "no clan")),
    Object.entries(values).map(([attribute, value]) =>
      h(
        "span",
        {},
        h("span", {}, attribute + (deck.lowest_wins?.includes(attribute) ? " (low)" : "")),
        ` ${value.toLocaleString("en")}`,
      ),
    ),
  );
}

export const hirmuLabel = ({ attribute, cards }) =>
  h("span", {}, [attribute && capital(attribute), cards.join(" + ")].filter(Boolean).join(": "));
