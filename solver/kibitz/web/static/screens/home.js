import { h, icon, show } from "../parts/dom.js";
import { gamesWith } from "../parts/games.js";
import { puzzleScreen } from "./puzzles.js";
import { playScreen } from "./tables.js";

const SHARED = [
  { name: "play", title: "Play", short: "Play", about: "Take on the engine at your level, then review the game.",
    icon: "M7 4v16l13-8z", screen: playScreen },
  { name: "puzzles", title: "Puzzles", short: "Puzzles", about: "Each has exactly one answer. There is a new one every day.",
    icon: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM16.500 13.500v6M13.500 16.500h6", screen: puzzleScreen },
];

export const sections = () => [...gamesWith("section").map((game) => game.section), ...SHARED];

export function homeScreen(root) {
  show(root,
    h("div", { class: "hero" }, h("h1", {}, "What would Kibitz do?"), h("p", {}, "A second opinion for four table games. Pick yours.")),
    h("div", { class: "menu" }, sections().map((section) =>
      h("a", { class: "card", href: `#/${section.name}` }, icon(section.icon), h("b", {}, section.title), h("span", {}, section.about)))));
}
