// Quartex on the page.
import { gameEntrance } from "../../screens/new-game.js";
import { editor } from "./editor.js";
import { lesson } from "./lesson.js";
import { puzzles } from "./puzzle-kinds.js";
import { quartexTable } from "./table.js";

export default {
  styles: "page.css",
  section: {
    name: "quartex",
    title: "Quartex",
    short: "Quartex",
    about: "Follow your game, and see the best move on the board.",
    icon: "M4 4h16v16H4zM4 10a6 6 0 0 0 6-6M15 4v5h5M20 14a6 6 0 0 0-6 6",
    screen: (context) => gameEntrance(context, "quartex"),
  },
  table: quartexTable,
  editor,
  setup: {
    defaults: { startingTile: false, faceUp: true },
    fields: (_form, pick) => [
      pick("Removed tiles lie", "faceUp", [
        [true, "Face up"],
        [false, "Face down"],
      ]),
      pick("The board starts", "startingTile", [
        [false, "Empty"],
        [true, "With a tile"],
      ]),
    ],
    settings: (form) => ({ options: { starting_tile: form.startingTile, removed_face_up: form.faceUp } }),
  },
  puzzles,
  lesson,
};
