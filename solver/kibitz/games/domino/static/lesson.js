// How to play domino rummy.
import { captioned, faceDown, right, sampleHint, wrong } from "../../learn/figures.js";
import { pieceButton } from "../../parts/controls.js";
import { button, h, row, table } from "../../parts/dom.js";
import { minus, range } from "../../parts/values.js";
import { BOX, CHOICE, ENDING, GROUP, LARGE_GROUP, POINTS, SINGLES, TURN, WITH_SINGLES } from "./lesson-examples.js";
import { domino, grouping } from "./pieces.js";

const pieces = (...pictures) => h("div", { class: "pieces" }, pictures);
const scored = (split) => captioned(`Your score: ${minus(split.score)}`, grouping(split));

const groups = () => ({
  title: "Collect groups",
  says: [
    "A tile has two numbers, from 0 to 6. You never lay tiles in a line here. You collect them in your hand.",
    "Two or more tiles that all show the same number make a group. A double is just one tile. Groups are points, and the most points win.",
  ],
  picture: captioned(`These tiles all show a ${GROUP.groups[0].suit}.`, grouping(GROUP)),
});

const points = () => ({
  title: "Big groups score more",
  says: [
    "The more tiles a group has, the more it scores. It does not matter how many dots they have.",
    `One group of 4 scores ${POINTS[4]}. Two groups of 2 score only ${POINTS[2]} each.`,
  ],
  picture: [
    table(["Tiles", ...Object.keys(POINTS)], [["Points", ...Object.values(POINTS).map(String)]], { class: "figures" }),
    grouping(LARGE_GROUP),
  ],
});

const singles = () => ({
  title: "Singles cost points",
  says: [
    "A tile that is in no group is a single.",
    `One single costs ${SINGLES.one} point. Two cost ${SINGLES.two} together. Three or more cost ${SINGLES.each} each.`,
  ],
  picture: scored(WITH_SINGLES),
});

function choosing(suit, setSuit) {
  const split = CHOICE.bySuit[suit];
  const join = (one) =>
    button(`With the ${one}s`, () => setSuit(Number(one)), { "aria-pressed": String(Number(one) === suit) });
  const verdict = () =>
    suit === CHOICE.best
      ? right(`Yes, that makes ${split.score} points.`)
      : wrong(`That makes ${split.score} points. The other way makes more.`);
  return {
    title: "Each tile counts once",
    says: [
      "A tile can be in only one group. You choose which. On this page, Kibitz finds the best way for you.",
      "Where does this tile score more?",
    ],
    picture: [pieces(domino(CHOICE.tile)), row(Object.keys(CHOICE.bySuit).map(join)), grouping(split ?? CHOICE.before)],
    result: split ? verdict() : null,
  };
}

const drawing = () => ({
  title: "First, take a tile",
  says: [
    `All ${BOX.tiles} tiles lie face down. That is the wall. Everyone takes ${BOX.hand} and hides them. The youngest begins.`,
    "On your turn, take one tile: from the wall, or one that another player has just put down. That is called a discard.",
    `If nobody has used the wall for ${BOX.idleRounds} rounds, you must take from the wall.`,
  ],
  picture: [
    row(
      captioned("The wall", pieces(range(1, 4).map(() => faceDown("narrow")))),
      captioned("Their discard", domino(TURN.discard)),
    ),
    captioned("Your hand", pieces(TURN.hand.map((name) => domino(name)))),
  ],
});

function discarding(tried, setTried) {
  const offered = (name, suit) =>
    pieceButton(domino(name, suit), () => setTried(name), undefined, {
      class: `piece ${name === tried ? "idea" : ""}`,
    });
  const [before, after] = [TURN.taken.score, TURN.scores[tried]];
  const verdict =
    after > before
      ? right(`Good. The single is gone, so your score goes from ${before} up to ${after}.`)
      : wrong(`That spoils your group. Your score goes from ${before} down to ${after}.`);
  return {
    title: "Then you may discard",
    says: [
      "You may keep all your tiles, or put one face up in front of you. If nobody takes it before your next turn, it is dead: out of the game.",
      "You took their discard. Tap the tile that you would put down.",
    ],
    picture: grouping(TURN.taken, offered),
    result: tried && verdict,
  };
}

const ending = () => ({
  title: "The end, and the score",
  says: [
    "Whoever takes the wall's last tile finishes that turn. Then the game is over, and everyone shows their tiles.",
    "Add up your groups, and take away what your singles cost. The highest score wins. In a match, add up the scores of all its games.",
  ],
  picture: scored(ENDING),
});

const hints = () => ({
  title: "On this page",
  says: [
    "Tap Draw from the wall, or tap Take for a discard. Then tap Keep all, or tap one of your tiles to discard it.",
    "Not sure? Tap Hints. Kibitz shows a good move, your chance to win, and the reason. Tap Play beside the move to make it.",
  ],
  picture: sampleHint(["Take", domino(TURN.discard)], "60%", `It joins your ${GROUP.groups[0].suit}s.`),
});

export const lesson = { screens: [groups, points, singles, choosing, drawing, discarding, ending, hints] };
