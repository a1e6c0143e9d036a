// The lesson's examples. They are data, so that it needs no engine, and the tests hold them to the rules.
export const HANDS = { multiCard: 5, clan: 4 };

/** Some cards of the deck that Kibitz ships. */
export const DECK = {
  attributes: ["length", "weight", "speed"],
  cards: [
    { name: "Tyrannosaurus", clan: "giant hunters", values: { length: 12, weight: 6000, speed: 29 } },
    { name: "Allosaurus", clan: "hunters", values: { length: 12, weight: 2100, speed: 32 } },
    { name: "Baryonyx", clan: "hunters", values: { length: 10, weight: 1300, speed: 40 } },
    { name: "Velociraptor", clan: "runners", values: { length: 1.8, weight: 15, speed: 39 } },
    { name: "Gallimimus", clan: "runners", values: { length: 6, weight: 200, speed: 55 } },
    { name: "Diplodocus", clan: "long-necks", values: { length: 26, weight: 16000, speed: 14 } },
    { name: "Triceratops", clan: "horned", values: { length: 9, weight: 7000, speed: 25 } },
    { name: "Asteroid", special: true },
  ],
};

/** `plays` are yours and your rival's. `winner` is one of these two, and `decider` the attribute that settles it. */
export const NAMING = ["length", "weight", "speed"].map((attribute, index) => ({
  attribute,
  plays: [["Gallimimus"], ["Triceratops"]],
  winner: [1, 1, 0][index],
  decider: attribute,
}));
export const TIE = { attribute: "length", plays: [["Tyrannosaurus"], ["Allosaurus"]], winner: 0, decider: "weight" };
export const SPECIAL = { attribute: "weight", plays: [["Asteroid"], ["Diplodocus"]], winner: 0, decider: "special" };
export const CLAN = {
  attribute: "speed",
  plays: [["Allosaurus", "Baryonyx"], ["Gallimimus"]],
  totals: [72, 55],
  winner: 0,
  decider: "speed",
};
