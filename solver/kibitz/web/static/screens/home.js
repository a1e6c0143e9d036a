// The sections, and the menu of them.
import { lessonLinks } from "../learn/offers.js";
import { h, icon } from "../parts/dom.js";
import { gamesWith } from "../parts/games.js";
import { host } from "../store/host.js";
import { libraryScreen } from "./library.js";
import { gameEntrance } from "./new-game.js";
import { puzzleScreen } from "./puzzles.js";

const SHARED = [
  {
    name: "play",
    title: "Play",
    short: "Play",
    about: "Take on the engine at your level, then review the game.",
    icon: "M7 4v16l13-8z",
    screen: (context) => gameEntrance(context, null),
  },
  {
    name: "puzzles",
    title: "Puzzles",
    short: "Puzzles",
    about: "Each has exactly one answer. There is a new one every day.",
    icon: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM16.500 13.500v6M13.500 16.500h6",
    screen: puzzleScreen,
  },
  {
    name: "library",
    title: "Library",
    short: "Library",
    about: "All your games, to go on with or to study.",
    icon: "M4 4h4v16H4zM8 7h4v13H8zM13 7l4-1 3.500 13-4 1z",
    screen: libraryScreen,
  },
];

export const sections = () => [...gamesWith("section").map((game) => game.section), ...SHARED];

export function homeScreen() {
  const link = ({ name, icon: path, title, about }) =>
    h("a", { class: "card", href: `#/${name}` }, icon(path), h("b", {}, title), h("span", {}, about));
  return [
    h(
      "div",
      { class: "hero" },
      h("h1", {}, "What would Kibitz do?"),
      h("p", {}, "A second opinion for four table games. Pick yours."),
    ),
    host.invitation(),
    h("div", { class: "menu" }, sections().map(link)),
    lessonLinks(),
    host.about(),
  ];
}
