// A ruling on a grab.
import { choice, pieceButton, stepper, toggle } from "../../parts/controls.js";
import { button, card, h, note, row, spread } from "../../parts/dom.js";
import { sheet } from "../../parts/sheets.js";
import { capital, counted, range, replaced } from "../../parts/values.js";
import { phrase, placeWords, sentence } from "../../parts/words.js";
import { asked } from "../../store/server.js";
import { lastKnown, passing, remembered } from "../../store/store.js";
import { cardImage, cardWords } from "./cards.js";

const NO_CARD = { top: null, face_up: 0 };
const [MOST_PLAYERS, MOST_CARDS] = [16, 200];
const BY_THE_BOOK = "asmodee-2010";
const EDITIONS = { default: "Spanish rule book", [BY_THE_BOOK]: "Asmodee 2010" };
const NO_GRAB = { holder: null, dropped: false, countsAs: "duel" };
const IN_FORCE = {
  inward: "An inward arrow is in force.",
  outward: "An outward arrow is in force.",
  colour: "A colour arrow is in force: colours are matched, not shapes.",
};

const newDispute = (players) => ({ seats: Array(players).fill(NO_CARD), pot: 0, arrow: null, ...NO_GRAB });

/**
 * Other cards make another dispute, so the grab is forgotten. An arrow leaves with its card, or with the grab if it
 * had no card on show. Any other arrow on show then takes its place.
 */
function withSeats({ seats: before, arrow, holder }, seats, arrows) {
  const shows = (table, card) => table.some(({ top }) => top === card);
  const hasLeft = arrow && !shows(seats, arrow) && (shows(before, arrow) || holder !== null);
  return { seats, arrow: hasLeft ? (arrows.find((other) => shows(seats, other)) ?? null) : arrow, ...NO_GRAB };
}

function withTop(state, seat, top, arrows) {
  const laid = top ? { top, face_up: Math.max(state.seats[seat].face_up, 1) } : NO_CARD;
  return {
    ...withSeats(state, replaced(state.seats, seat, laid), arrows),
    ...(arrows.includes(top) && { arrow: top }),
  };
}

function cardSheet(shapes, onpick, onclose) {
  const [colour, setColour] = passing("colour", "R");
  const names = [...shapes.families.flat().map(({ shape }) => shape + colour), ...shapes.arrows];
  return sheet(
    "Which card is on top?",
    onclose,
    choice(
      "Colour",
      Object.entries(shapes.colours).map(([letter, name]) => [letter, capital(name)]),
      colour,
      setColour,
    ),
    h(
      "div",
      { class: "shapes" },
      names.map((name) =>
        pieceButton(cardImage(name, shapes), () => onpick(name), undefined, { "data-piece": name, "data-key": name }),
      ),
    ),
    button("No card", () => onpick(null)),
  );
}

function advice({ may_grab: racers }, { arrow, edition }) {
  if (arrow !== "outward") return racers.length > 0 && "A close race goes to more fingers, then to the lower hand.";
  return edition === BY_THE_BOOK
    ? "Everyone flips at once. If no duel comes of it, the arrow's owner flips next."
    : "Everyone flips at once. If no duel comes of it, the player after the arrow's owner flips next.";
}

const consequences = ({ takes, next }) => [
  ...takes.map((cards, seat) => cards > 0 && `Player ${seat + 1} picks up ${counted(cards, "card")}.`),
  next !== null && `Player ${next + 1} flips next.`,
];

/** What a ruling rests on whose control may be off screen. */
function grounds(ruling, { arrow, pot, edition }) {
  const isOnLastArrow = ruling?.holder === null && !ruling.is_open; // Such an arrow never comes into force.
  return [
    !isOnLastArrow && (IN_FORCE[arrow] ?? "No arrow is in force."),
    pot > 0 && `The pot has ${counted(pot, "card")}.`,
    `Rules: ${EDITIONS[edition]}.`,
  ];
}

const paragraph = (attributes, sentences) =>
  sentences.some(Boolean) && h("p", attributes, sentences.filter(Boolean).join(" "));

function fault({ place, words, message }, shapes) {
  const mention = ({ piece }) => `the ${cardWords(piece, shapes)}`;
  const cause = phrase(words ?? [message], { mention }).join("");
  return capital(place?.[0] === "players" ? `${placeWords(place)}: ${cause}.` : `${cause}.`);
}

const rulingWords = ({ value, error, state }, shapes) => [
  error ? h("p", { class: "ruling fault" }, fault(error, shapes)) : h("p", { class: "ruling" }, sentence(value.why)),
  value && paragraph({}, value.is_open ? [advice(value, state)] : consequences(value)),
  paragraph({ class: "grounds" }, grounds(value, state)),
];

const askRuling = ({ seats, pot, arrow, edition }, grabs) =>
  asked("/page/ruling", {
    players: seats.map(({ top, face_up, isLast }) => ({
      top,
      face_up,
      face_down: isLast && edition === BY_THE_BOOK ? 0 : 1,
    })),
    pot,
    arrow,
    grabs,
    options: { edition },
  });

function mayChoose(state) {
  const { value, error } = askRuling(state, []);
  const choosers = lastKnown("choosers", (value || error) && (value?.may_choose ?? []));
  return !state.dropped && Boolean(choosers?.includes(state.holder));
}

function verdict(state, shapes, onnew) {
  const { holder, dropped, countsAs } = state;
  const chosen = mayChoose(state) && { as: countsAs };
  const answer = askRuling(state, holder === null ? [] : [{ player: holder, dropped, ...chosen }]);
  const isCurrent = Boolean(answer.value || answer.error);
  const shown = lastKnown("ruling", isCurrent && { ...answer, state });
  return h(
    "section",
    { class: "card pinned-card dispute-ruling" },
    spread(h("h2", {}, "Ruling"), button("New dispute", onnew)),
    h(
      "div",
      { class: `stack ${isCurrent ? "" : "stale"}`, "aria-live": "polite" },
      shown && rulingWords(shown, shapes),
    ),
  );
}

export function referee(shapes) {
  const [state, change] = remembered("referee", { ...newDispute(3), edition: "default" });
  const [asking, ask] = passing("top card of");
  function setTop(top) {
    ask(null);
    change((latest) => (latest.seats[asking] ? withTop(latest, asking, top, shapes.arrows) : {}));
  }
  function seatView({ top, face_up: pile, isLast }, seat) {
    const set = (fields) => change(({ seats }) => ({ seats: replaced(seats, seat, { ...seats[seat], ...fields }) }));
    const label = top
      ? `Top card of player ${seat + 1}: ${cardWords(top, shapes)}`
      : `Top card of player ${seat + 1}: none`;
    return h(
      "div",
      { class: "seat" },
      h("b", {}, `Player ${seat + 1}`),
      pieceButton(
        top ? cardImage(top, shapes) : h("span", { class: "shape none" }, "Tap to set"),
        () => ask(seat),
        undefined,
        { "aria-label": label, "data-key": "top" },
      ),
      top && stepper(`Face-up cards of player ${seat + 1}`, pile, [1, MOST_CARDS], (count) => set({ face_up: count })),
      state.edition === BY_THE_BOOK &&
        shapes.arrows.includes(top) &&
        toggle("Last card", Boolean(isLast), (isOn) => set({ isLast: isOn })),
    );
  }
  function resize(count) {
    const seatsOf = ({ seats }) => range(0, count - 1).map((seat) => seats[seat] ?? NO_CARD);
    change((latest) => withSeats(latest, seatsOf(latest), shapes.arrows));
  }
  function startAnew() {
    change(({ seats }) => newDispute(seats.length));
    scrollTo(0, 0);
  }
  const table = card(
    "Top cards and pile sizes",
    h("div", { class: "seats" }, state.seats.map(seatView)),
    row(
      row("Players", stepper("Players", state.seats.length, [2, MOST_PLAYERS], resize)),
      row(
        "Pot",
        stepper("Pot", state.pot, [0, MOST_CARDS], (pot) => change({ pot })),
      ),
    ),
    choice("Arrow in force", [[null, "None"], ...shapes.arrows], state.arrow, (arrow) => change({ arrow })),
    note("Tap Colour if a colour arrow was covered and still counts. Tap None if a grab has ended the arrow on show."),
    choice(
      "Who holds the totem?",
      [[null, "Nobody"], ...state.seats.map((_, seat) => [seat, String(seat + 1)])],
      state.holder,
      (holder) => change({ ...NO_GRAB, holder }),
    ),
    state.holder !== null &&
      choice(
        "Was it dropped?",
        [
          [false, "No"],
          [true, "Yes"],
        ],
        state.dropped,
        (dropped) => change({ dropped }),
      ),
    mayChoose(state) &&
      choice(
        "The holder chooses",
        [
          ["duel", "The duel"],
          ["inward", "The inward arrow"],
        ],
        state.countsAs,
        (countsAs) => change({ countsAs }),
      ),
    choice("Rules", Object.entries(EDITIONS), state.edition, (edition) => change({ edition })),
  );
  return [
    h("div", { class: "columns dispute" }, table, verdict(state, shapes, startAnew)),
    asking !== null && cardSheet(shapes, setTop, () => ask(null)),
  ];
}
