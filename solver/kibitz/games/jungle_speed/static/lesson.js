// How to play Jungle Speed.
import { abreast, captioned, faceDown, right, winning, wrong } from "../../learn/figures.js";
import { button, h, note, row, s } from "../../parts/dom.js";
import { asked } from "../../store/server.js";
import { cardImage } from "./cards.js";
import { COLOUR, DUEL, FIRST_CARD, INWARD, LAST_CARD, OUTWARD, PAIRS } from "./lesson-examples.js";

const TOTEM = "M13 2h22v9l-6 7v7l3 5-3 5v7l6 7v9H13v-9l6-7v-7l-3-5 3-5v-7l-6-7z";

const drawnShapes = () => asked("/page/shapes", {}).value;
const token = (picture) => h("div", { class: "token" }, picture);
const nameOf = (seat) => (seat ? `Player ${seat + 1}` : "You");

/** The engine draws the cards, so they lie face down until it is ready. */
function faceUp(name) {
  const shapes = drawnShapes();
  return token(shapes ? cardImage(name, shapes) : faceDown("square"));
}

const waiting = () => !drawnShapes() && note("The cards turn over when Kibitz is ready.");

const totem = () =>
  token(s("svg", { viewBox: "-6 0 60 60", "aria-hidden": "true" }, s("path", { class: "wood", d: TOTEM })));

function tableOf({ tops, mayGrab }) {
  const seatOf = (name, seat) => (mayGrab.includes(seat) ? winning : captioned)(nameOf(seat), faceUp(name));
  return [abreast(tops.map(seatOf)), waiting() || (mayGrab.length > 0 && note("✓ marks who may grab the totem."))];
}

const flipping = () => ({
  title: "Get rid of your cards",
  says: [
    "Stand the wooden totem in the middle. Share out the cards face down. Any that are left over go under the totem. That is the pot.",
    "Take turns to flip one card onto your own face-up pile. Only the top cards count.",
  ],
  picture: [
    abreast(
      captioned("Your cards", token(faceDown("square"))),
      captioned("Your face-up pile", faceUp(FIRST_CARD)),
      captioned("The totem", totem()),
    ),
    waiting(),
  ],
});

const duels = () => ({
  title: "Same shape? Grab!",
  says: [
    "When two top cards have the same shape, their owners have a duel. The colour does not matter.",
    "Both race to grab the totem, and the first wins. If it is a tie, more fingers win. If that ties too, the lower hand wins.",
  ],
  picture: tableOf(DUEL),
});

function losing() {
  const loser = DUEL.takes.findIndex(Boolean);
  const pile = (seat) => captioned(`${nameOf(seat)}: ${DUEL.piles[seat]} cards`, faceUp(DUEL.tops[seat]));
  return {
    title: "The loser takes the cards",
    says: [
      "The loser takes both face-up piles and the pot, puts them under their own face-down cards, and flips next.",
      "If several players lose, each takes their own pile. They also share the winner's pile and the pot.",
    ],
    picture: [abreast(DUEL.mayGrab.map(pile)), waiting()],
    result: `You grabbed first, so player ${loser + 1} takes all ${DUEL.takes[loser]} cards.`,
  };
}

function verdict(isDuel, grabs) {
  if (isDuel) return grabs ? right("Yes! It is the same shape.") : wrong("It is the same shape, so you should grab.");
  return grabs
    ? wrong("They only look alike. You would take all the face-up cards!")
    : right("Well spotted. They only look alike.");
}

function lookAlikes(tried, setTried) {
  const { index, grabs } = tried ?? { index: 0 };
  const { tops, mayGrab } = PAIRS[index];
  const disabled = !drawnShapes();
  const answer = (label, value) => button(label, () => setTried({ index, grabs: value }), { disabled });
  const isAnswered = grabs !== undefined;
  return {
    title: "Look closely",
    says: [
      "Many shapes are almost the same. If you grab when you should not, or drop the totem, you take every face-up pile and the pot.",
      "Would you grab for these two?",
    ],
    picture: [
      abreast(tops.map((name, seat) => captioned(nameOf(seat), faceUp(name)))),
      waiting(),
      isAnswered
        ? button("Another pair", () => setTried({ index: (index + 1) % PAIRS.length }))
        : row(answer("Grab", true), answer("Leave it", false)),
    ],
    result: isAnswered && verdict(mayGrab.includes(0), grabs),
  };
}

const inward = () => ({
  title: "Arrows in: all grab",
  says: [
    "When the arrows point in, everyone may grab. The winner puts their face-up pile in the pot, and flips next.",
    "With three players, the same happens when all three top cards have one colour.",
  ],
  picture: tableOf(INWARD),
});

const outward = () => ({
  title: "Arrows out: all flip",
  says: [
    "When the arrows point out, do not grab. Count to three, and all flip a card at the same time.",
    "Then look fast! If two shapes are the same, it is a duel. If not, the next player goes on.",
  ],
  picture: tableOf(OUTWARD),
});

const colours = () => ({
  title: "Coloured arrows",
  says: [
    "After the coloured arrows, the same colour makes a duel, and the same shape does not.",
    "That lasts until the totem is grabbed or dropped, or another arrow shows. With two or three players, leave these cards out.",
  ],
  picture: tableOf(COLOUR),
});

const ending = () => ({
  title: "How to win",
  says: [
    "There are no points. You win when you have no cards at all. After your last flip, you must still get rid of your face-up pile, by winning a grab.",
    "Stop at the first winner, or play on until two are left.",
    "Kibitz can settle an argument with its Referee, and train your eye with its Drill.",
  ],
  picture: tableOf(LAST_CARD),
});

export const lesson = {
  screens: [flipping, duels, losing, lookAlikes, inward, outward, colours, ending],
  practice: { label: "Try the drill", address: "#/jungle/drill" },
};
