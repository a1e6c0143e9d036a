// The lesson's examples. They are data, so that it needs no engine, and the tests hold them to the rules.
export const BOX = { tiles: 28, hand: 3, idleRounds: 3 };

/** By the size of a group. */
export const POINTS = { 2: 4, 3: 12, 4: 24, 5: 40, 6: 60, 7: 70 };
export const SINGLES = { one: 1, two: 6, each: 5 };

export const GROUP = { score: 12, groups: [{ suit: 5, tiles: ["1|5", "3|5", "5|5"], points: 12 }], singles: [] };

export const LARGE_GROUP = {
  score: 24,
  groups: [{ suit: 2, tiles: ["0|2", "2|3", "2|4", "2|6"], points: 24 }],
  singles: [],
};

export const WITH_SINGLES = { ...GROUP, score: 6, singles: ["0|2", "4|6"] };

/** One tile could join either of two groups. */
export const CHOICE = {
  tile: "2|5",
  before: {
    score: 16,
    groups: [...GROUP.groups, { suit: 2, tiles: ["0|2", "2|4"], points: 4 }],
    singles: [],
  },
  bySuit: {
    2: {
      score: 24,
      groups: [...GROUP.groups, { suit: 2, tiles: ["0|2", "2|4", "2|5"], points: 12 }],
      singles: [],
    },
    5: {
      score: 28,
      groups: [
        { suit: 5, tiles: ["1|5", "2|5", "3|5", "5|5"], points: 24 },
        { suit: 2, tiles: ["0|2", "2|4"], points: 4 },
      ],
      singles: [],
    },
  },
  best: 5,
};

/** A turn: the hand, the rival's discard, and the hand once that is taken. */
export const TURN = {
  hand: ["0|2", "1|5", "5|5"],
  discard: "3|5",
  taken: { ...GROUP, score: 11, singles: ["0|2"] },
  /** The score after discarding each tile. */
  scores: { "0|2": 12, "1|5": 3, "3|5": 3, "5|5": 3 },
};

export const ENDING = {
  score: 27,
  groups: [
    { suit: 2, tiles: ["0|2", "2|3", "2|4", "2|6"], points: 24 },
    { suit: 5, tiles: ["1|5", "5|5"], points: 4 },
  ],
  singles: ["4|6"],
};
