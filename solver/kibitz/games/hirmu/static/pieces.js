// A Hirmu card in our own drawing, and a move in words.
import { h, s } from "../../parts/dom.js";
import { capital, range } from "../../parts/values.js";

/** A year has no gap, and a comma would be a decimal mark to many. */
const figure = (value) =>
  value
    .toLocaleString("en", { useGrouping: Math.abs(value) >= 10_000, maximumFractionDigits: 6 })
    .replaceAll(",", "\u202f");

const COLOURS = 8;
const HUNTER =
  "M4 19C16 18 24 11 35 12c5 0 7-7 12-8l11 2v3l-7 1 6 2-8 2-3 5 4 2-1 1-6-1-5 3 1 6h3v2h-6l-2-7-3 2 1 3h2v2h-5l-1-9C19 22 10 21 4 19z";
const LONG_NECK =
  "M2 25C12 24 18 15 29 15c9 0 13-2 17-11 2-3 8-2 9 1l-5 2C48 15 44 21 39 25v7h-4l-1-6h-8l-1 6h-4v-7C15 27 8 27 2 25z";
const HORNED =
  "M4 25c8-1 12-11 24-11 5 0 9 1 12 3l1-9 7 6 9-4-6 7 3 3 4-2-1 7-11 1-5 1v5h-4l-1-4H25l-1 4h-4l-1-6c-5 1-10 1-15-1z";
const PLATED = "M2 22l3-5 2 5 6-2 1-7 5 4 3-8 5 6 4-8 4 8 5-5 1 8 5-3v7l10 3v3l-14-1v5h-4l-1-4H25l-1 4h-4l-1-6z";
const BURST = "M30 2l3 9 9-5-4 9 10 3-10 3 4 9-9-5-3 8-3-8-9 5 4-9-10-3 10-3-4-9 9 5z";
// The clans of the deck that Kibitz ships. Any other clan gets a crest.
const CREATURES = {
  "giant hunters": HUNTER,
  hunters: HUNTER,
  runners: HUNTER,
  browsers: HUNTER,
  "long-necks": LONG_NECK,
  horned: HORNED,
  armoured: PLATED,
};

function crest(corners) {
  const corner = (index) =>
    [Math.sin, Math.cos].map((along, axis) => [30, 18][axis] - 13 * along((2 * Math.PI * index) / corners));
  return `M${range(0, corners - 1)
    .map(corner)
    .join("L")}z`;
}

const valuesOf = (entry, compare) => (compare === "symbols" ? entry.symbols : entry.values) ?? {};

/** The bar is the share of the deck's creatures that the value beats. */
function attributeRow(deck, compare, [attribute, value], isNamed) {
  const sign = deck.lowest_wins?.includes(attribute) ? -1 : 1;
  const others = deck.cards.filter((entry) => !entry.special).map((entry) => valuesOf(entry, compare)[attribute]);
  const share = others.filter((other) => sign * other <= sign * value).length / others.length;
  return h(
    "span",
    { class: `attribute ${isNamed ? "named" : ""}` },
    s("svg", { "aria-hidden": "true" }, s("rect", { width: `${share * 100}%`, height: "100%" })),
    h("span", {}, sign < 0 ? `${attribute} (low)` : attribute),
    h("b", {}, ` ${figure(value)}`),
  );
}

/** `named` is the attribute in play. With `only`, the card shows no other. */
export function hirmuCard(deck, name, { compare = "numbers", named, only } = {}) {
  const entry = deck.cards.find((other) => other.name === name);
  const clan = [...new Set(deck.cards.map((other) => other.clan).filter(Boolean))].indexOf(entry.clan);
  const outline = entry.special ? BURST : (CREATURES[entry.clan] ?? crest(clan < 0 ? 24 : 3 + (clan % 5)));
  const values = valuesOf(entry, compare);
  const shown = deck.attributes.filter((attribute) => !only || attribute === named);
  const kind = entry.special ? "special" : clan < 0 ? "clanless" : `clan-${clan % COLOURS}`;
  return h(
    "span",
    { class: `creature ${kind}` },
    h("b", { class: `title ${name.length > 12 ? "long" : ""}` }, name),
    h(
      "span",
      { class: "picture" },
      s("svg", { viewBox: "0 0 60 34", "aria-hidden": "true" }, s("path", { d: outline })),
      h("i", {}, entry.special ? "special" : (entry.clan ?? "no clan")),
    ),
    entry.special
      ? h("span", { class: "attribute" }, "Beats any creature")
      : shown.map((attribute) => attributeRow(deck, compare, [attribute, values[attribute]], attribute === named)),
  );
}

export const nameTag = (name) => h("span", { class: "name-tag" }, name);

export function hirmuLabel({ attribute, cards, count }) {
  const laid = cards.join(" + ") || (count > 0 && `${count} face down`);
  const named = attribute && capital(attribute);
  return h("span", {}, named && laid ? `${named}: ${laid}` : named || laid || "");
}
