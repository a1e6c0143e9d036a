// The lesson's examples. They are data, and the tests hold them to the rules.
export const FIRST_CARD = "4R";

// Each of the rest is a table: its top cards, the first being yours, the arrow in force, and the seats that may grab.

/** `takes` is what each seat picks up once you have grabbed, of the face-up `piles`. */
export const DUEL = { tops: ["1R", "13Y", "1G"], mayGrab: [0, 2], piles: [3, 4, 2], takes: [0, 0, 5] };

export const PAIRS = [
  { tops: ["4P", "5G"], mayGrab: [] },
  { tops: ["16Y", "16P"], mayGrab: [0, 1] },
  { tops: ["13R", "14R"], mayGrab: [] },
];

export const INWARD = { tops: ["7G", "inward", "4Y"], arrow: "inward", mayGrab: [0, 1, 2] };
export const OUTWARD = { tops: ["10P", "outward", "2R"], arrow: "outward", mayGrab: [] };
export const COLOUR = { tops: ["4G", "colour", "16G", "4R"], arrow: "colour", mayGrab: [0, 2] };
export const LAST_CARD = { tops: ["10Y", "10P"], mayGrab: [0, 1] };
