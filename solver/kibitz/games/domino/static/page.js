// Domino rummy on the page.
import { range } from "../../parts/values.js";
import { editor } from "./editor.js";
import { lesson } from "./lesson.js";
import { puzzles } from "./puzzle.js";
import { dominoScreen } from "./screen.js";
import { keptSheet } from "./sheet.js";
import { dominoTable } from "./table.js";

export default {
  styles: "page.css",
  section: {
    name: "domino",
    title: "Domino rummy",
    short: "Domino",
    about: "Find a hand's best groups, keep the score, get hints.",
    icon: "M7 2.500h10v19H7zM7 12h10M12 7.200v.1M10.200 15v.1M13.800 18.500v.1",
    screen: dominoScreen,
  },
  table: dominoTable,
  editor,
  setup: {
    defaults: { games: 1 },
    fields: (_form, pick) => pick("Games in the match", "games", range(1, 4)),
    settings: (form) => ({ games: form.games }),
  },
  puzzles,
  lesson,
  keeps: keptSheet,
};
