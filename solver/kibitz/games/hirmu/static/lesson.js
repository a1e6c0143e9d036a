// How to play Hirmu.
import { abreast, captioned, faceDown, right, sampleHint, winning, wrong } from "../../learn/figures.js";
import { button, row } from "../../parts/dom.js";
import { capital } from "../../parts/values.js";
import { CLAN, DECK, HANDS, NAMING, SPECIAL, TIE } from "./lesson-examples.js";
import { hirmuCard } from "./pieces.js";

const SEATS = ["You", "Your rival"];

const creature = (name, named) => hirmuCard(DECK, name, { named });
const numberOn = (name, attribute) => DECK.cards.find((entry) => entry.name === name).values[attribute];

function trick({ plays, winner, attribute, decider }) {
  const named = DECK.attributes.includes(decider) ? decider : attribute;
  const played = (names, seat) =>
    names.map((name) => (seat === winner ? winning : captioned)(SEATS[seat], creature(name, named)));
  return abreast(plays.map(played));
}

const cards = () => ({
  title: "Win the most cards",
  says: [
    "Each dinosaur has three numbers: its length, its weight and its speed.",
    "Everyone lays a card, and you compare one of the numbers. The highest takes all those cards. That is called a trick.",
    "Cards can also show symbols. If you all agree, count those instead.",
  ],
  picture: abreast(["Tyrannosaurus", "Velociraptor"].map((name) => creature(name))),
});

function naming(attribute, setAttribute) {
  const named = NAMING.find((one) => one.attribute === attribute);
  const [[ours], [theirs]] = NAMING[0].plays;
  const offered = (one) => button(capital(one), () => setAttribute(one), { "aria-pressed": String(one === attribute) });
  function verdict() {
    const [yours, rivals] = [ours, theirs].map((name) => numberOn(name, attribute));
    return named.winner === 0
      ? right(`Your ${yours} beats their ${rivals}. You take both cards, and lead the next trick.`)
      : wrong(`Their ${rivals} beats your ${yours}. They take both cards. Try another.`);
  }
  return {
    title: "The leader chooses",
    says: [
      "The leader names the number to compare, without seeing the other cards. The youngest leads first. After that, the winner of each trick leads.",
      "You lead. What is your dinosaur best at?",
    ],
    picture: [
      named ? trick(named) : abreast(captioned(SEATS[0], creature(ours)), captioned(SEATS[1], faceDown("tall"))),
      row(DECK.attributes.map(offered)),
    ],
    result: named ? verdict() : null,
  };
}

const ties = () => ({
  title: "When it is a tie",
  says: [
    "If the best cards tie, they compare the next number down. After speed comes length again.",
    `These two have the same ${TIE.attribute}, so ${TIE.decider} decides.`,
    "If all three numbers tie, everyone wins their own card, and the same player leads again.",
  ],
  picture: trick(TIE),
});

const specials = () => ({
  title: "Special cards",
  says: [
    "The Asteroid, the Volcano and the Earthquake have no numbers. They beat any dinosaurs, however big.",
    "If two special cards meet, it is a tie, and everyone wins their own card.",
  ],
  picture: trick(SPECIAL),
});

const oneCard = () => ({
  title: "The one-card game",
  says: [
    "Hirmu has three modes, or ways to play. In this one, share out the cards evenly, face down. Nobody looks at their pile.",
    "The leader turns up the top card, and names a number. Then the others turn up theirs.",
    "The game ends when the piles are gone.",
  ],
  picture: abreast(captioned("Your pile", faceDown("tall")), captioned("Your top card", creature("Triceratops"))),
});

const multiCard = () => ({
  title: "The multi-card game",
  says: [
    `Everyone holds some cards, usually ${HANDS.multiCard}. The leader lays one face down, and names a number. The others each pick one, and then all are shown.`,
    "When the hands are empty, deal new ones, until the deck is used up.",
    "Cannot win a trick? Give a weak card away.",
  ],
  picture: captioned(
    "They named speed. Pick from your hand.",
    abreast(["Diplodocus", "Gallimimus", "Triceratops"].map((name) => creature(name, "speed"))),
  ),
});

const clan = () => ({
  title: "The clan game",
  says: [
    `Everyone holds ${HANDS.clan} cards. In turn, lay one face down, or several of one clan: those have the same colour, and their numbers add up. A card with no clan goes alone.`,
    `After each trick, draw back up to ${HANDS.clan}. When only one player has cards left, or nobody, the game ends. The last trick's winner gets the rest.`,
  ],
  picture: trick(CLAN),
  result: `Your two hunters add up to ${CLAN.totals[0]}, and that beats ${CLAN.totals[1]}.`,
});

const scoring = () => ({
  title: "The score, and hints",
  says: [
    "Cards that you win are put aside, and never played again. Each is 1 point, and the most points win.",
    "On this page, tap your card. Then tap a number's name if you lead, or Lay if you do not.",
    "Not sure? Tap Hints. Kibitz shows a good move, your chance to win, and the reason. Tap Play beside the move to make it.",
  ],
  picture: sampleHint("Speed: Gallimimus", "60%", "It saves your special for a later trick."),
});

export const lesson = { screens: [cards, naming, ties, specials, oneCard, multiCard, clan, scoring] };
