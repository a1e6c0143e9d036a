// The kinds of Quartex puzzle on the page.
import { listedTile, pencilArea } from "./pencil.js";
import { isGridFull, pencilEntries } from "./pencil-grid.js";
import { mention } from "./pieces.js";
import { tilesArea } from "./puzzle.js";

const laying = {
  area: tilesArea,
  mention,
  controls: "Tap a dashed cell, and then the tile the way up that you want it.",
};

export const puzzles = {
  "quartex-points": {
    label: "Points",
    isSized: true,
    area: pencilArea,
    entries: pencilEntries,
    isFull: isGridFull,
    mention: ({ piece }) => listedTile(piece),
    controls:
      "Tap a point, then a symbol. With Marks on, you note what it might be, until an entry rules that out. " +
      "A finished cell ticks off its tile, or turns red if it is no tile that is left. " +
      "Keys: arrows move, 1 to 4 write, with Shift they mark, Delete erases.",
  },
  "quartex-fill": {
    ...laying,
    label: "Fill",
    isSized: true,
    controls: `${laying.controls} Tap one that you laid to take it back.`,
  },
  "quartex-plan": { ...laying, label: "Plan" },
  "quartex-endgame": { ...laying, label: "Endgame" },
};
