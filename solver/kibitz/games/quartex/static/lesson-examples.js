// The lesson's examples. They are data, so that it needs no engine, and the tests hold them to the rules.
export const BOX = { hand: 5, stack: 10 };

const THREE_TILES = ["YBRP@0,0", "BYBR@1,0", "PRYY@0,1"];

export const FINISHED = { board: [...THREE_TILES, "RBPY@1,1"], symbol: "R", point: { x: 1, y: 1 } };

/** `needs` is what the cell's corners touch. For each face, `clashes` has the corners that do not match. */
export const MATCHING = {
  board: THREE_TILES.slice(0, 1),
  cell: "1,0",
  needs: "B..R",
  clashes: { YYPP: [0, 3], BPPY: [3], BYBR: [] },
};

export const TURNING = {
  board: THREE_TILES.slice(0, 2),
  cell: "2,0",
  needs: "Y..B",
  start: "PRYB",
  clashes: { BPRY: [0, 3], BYRP: [0, 3], PBYR: [0, 3], PRYB: [0], RPBY: [0, 3], RYBP: [0, 3], YBPR: [3], YRPB: [] },
};

/** Every legal move, and the chip that it earns. */
export const EARNING = {
  board: THREE_TILES,
  hand: ["BPYR", "BRYR"],
  moves: { "RYPB@-1,0": null, "BPYR@-1,1": null, "RBPY@1,1": "R", "RBRY@1,1": "R" },
  point: FINISHED.point,
};

/** You take one red chip after another. `held` and `scores` are yours and your rival's. */
export const TAKING = [
  { stack: 7, held: [0, 3], scores: [0, 21] },
  { stack: 6, held: [1, 3], scores: [6, 18] },
  { stack: 5, held: [2, 3], scores: [10, 15] },
  { stack: 4, held: [3, 3], scores: [12, 12] },
  { stack: 3, held: [4, 3], scores: [12, 9] },
  { stack: 2, held: [5, 3], scores: [10, 6] },
];

export const HAND = ["BPYY", "BRYR", "BBRY", "PPPR", "RYRY"];

export const ENDING = {
  chips: [
    { symbol: "Y", held: 1, stack: 8, points: 8 },
    { symbol: "R", held: 3, stack: 5, points: 15 },
  ],
  tiles: ["PPPR", "RYRY"],
  score: 21,
};
