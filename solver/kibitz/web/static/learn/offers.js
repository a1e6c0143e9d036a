// The ways to a lesson: a card until it has been opened or declined, and links.
import { button, card, h } from "../parts/dom.js";
import { games, gamesWith } from "../parts/games.js";
import { save, saved } from "../store/store.js";

const addressOf = ({ name }) => `#/learn/${name}`;

export const isOffered = ({ name }) => !saved(`offered.${name}`);
export const stopOffering = ({ name }) => save(`offered.${name}`, true);

/** For the section of this name, if it is about one game. */
export function lessonOffer(section) {
  const isForm = section === "play";
  const game = isForm
    ? (games.get(saved("setup.play")?.game) ?? gamesWith("table")[0])
    : gamesWith("section").find((one) => one.section.name === section);
  if (!game?.lesson) return null;
  const link = h("a", { href: addressOf(game) }, "How to play");
  if (!isOffered(game)) return h("p", { class: `lesson-link ${isForm ? "steady" : ""}` }, link);
  return h(
    "aside",
    { class: "lesson-offer" },
    h("span", {}, `New to ${game.title}?`),
    link,
    button("✕", () => stopOffering(game), { "aria-label": "No, thanks" }),
  );
}

export function lessonLinks() {
  const link = (game) => h("a", { class: "button", href: addressOf(game) }, `Learn ${game.title}`);
  const links = gamesWith("lesson").map(link);
  return links.length > 0 && card("How to play", h("div", { class: "lesson-links" }, links));
}
