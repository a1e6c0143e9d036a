// A ruling on a grab.
import { choice, pieceButton, stepper, toggle } from "../../parts/controls.js";
import { button, card, h, note, row } from "../../parts/dom.js";
import { sheet } from "../../parts/sheets.js";
import { capital, counted, range, replaced } from "../../parts/values.js";
import { phrase, placeWords, players, sentence } from "../../parts/words.js";
import { asked } from "../../store/server.js";
import { lastKnown, passing, remembered } from "../../store/store.js";
import { cardImage, cardWords } from "./cards.js";

const NO_CARD = { top: null, face_up: 0 };
const [MOST_PLAYERS, MOST_CARDS] = [16, 200];
const BY_THE_BOOK = "asmodee-2010";
const EDITIONS = [
  ["default", "Kibitz's own"],
  [BY_THE_BOOK, "Asmodee 2010"],
];

/** An arrow that is laid comes into force. One that is covered leaves, except a colour arrow, which lasts. */
function withTop({ seats, arrow }, seat, top, arrows) {
  const wasItsOwn = seats[seat].top === arrow && arrow !== "colour";
  return {
    seats: replaced(seats, seat, top ? { top, face_up: Math.max(seats[seat].face_up, 1) } : NO_CARD),
    arrow: arrows.includes(top) ? top : wasItsOwn ? null : arrow,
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

function rulingWords(ruling, { arrow, edition }) {
  if (ruling.is_open) {
    const entitled = ruling.may_grab.length ? `${capital(players(ruling.may_grab))} may grab.` : "Nobody may grab.";
    const following = edition === BY_THE_BOOK ? "its owner" : "the player after its owner";
    const advice =
      arrow === "outward"
        ? `Under an outward arrow, everyone flips at once. If no duel comes of it, ${following} flips next.`
        : "A close race goes to more fingers, then to the lower hand.";
    return [h("p", { class: "ruling" }, entitled), note(advice)];
  }
  const takes = ruling.takes.map(
    (cards, seat) => cards > 0 && h("span", {}, `Player ${seat + 1} picks up ${counted(cards, "card")}. `),
  );
  return [
    h("p", { class: "ruling" }, sentence(ruling.why), "."),
    h("p", {}, takes, ruling.next !== null && `Player ${ruling.next + 1} flips next.`),
  ];
}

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

function verdict(state, shapes) {
  const { holder, dropped, countsAs } = state;
  const chosen = mayChoose(state) && { as: countsAs };
  const answer = askRuling(state, holder === null ? [] : [{ player: holder, dropped, ...chosen }]);
  const isCurrent = Boolean(answer.value || answer.error);
  const { value, error } = lastKnown("ruling", isCurrent && answer) ?? {};
  const mention = ({ piece }) => `the ${cardWords(piece, shapes)}`;
  const where = error?.place?.[0] === "players" ? `${placeWords(error.place)}: ` : "";
  const words = error
    ? h(
        "p",
        { class: "ruling fault" },
        capital([where, ...phrase(error.words ?? [error.message], { mention })].join("")),
        ".",
      )
    : value && rulingWords(value, state);
  return h(
    "section",
    { class: `card pinned-card ${isCurrent ? "" : "stale"}`, "aria-live": "polite" },
    h("h2", {}, "Ruling"),
    words,
  );
}

export function referee(shapes) {
  const [state, change] = remembered("referee", {
    seats: [NO_CARD, NO_CARD, NO_CARD],
    pot: 0,
    arrow: null,
    holder: null,
    dropped: false,
    edition: "default",
    countsAs: "duel",
  });
  const [asking, ask] = passing("top card of");
  function setTop(top) {
    ask(null);
    change((latest) => (latest.seats[asking] ? withTop(latest, asking, top, shapes.arrows) : {}));
  }
  function seatView({ top, face_up: pile, isLast }, seat) {
    const set = (fields) => change(({ seats }) => ({ seats: replaced(seats, seat, { ...seats[seat], ...fields }) }));
    const label = `Top card of player ${seat + 1}: ${top ? cardWords(top, shapes) : "none"}`;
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
  const resize = (count) =>
    change(({ seats }) => ({ holder: null, seats: range(0, count - 1).map((seat) => seats[seat] ?? NO_CARD) }));
  const table = card(
    "Top cards and pile sizes",
    h("div", { class: "seats" }, state.seats.map(seatView)),
    row(
      "Players",
      stepper("Players", state.seats.length, [2, MOST_PLAYERS], resize),
      "Pot",
      stepper("Pot", state.pot, [0, MOST_CARDS], (pot) => change({ pot })),
    ),
    choice(
      "Who holds the totem?",
      [[null, "Nobody"], ...state.seats.map((_, seat) => [seat, String(seat + 1)])],
      state.holder,
      (holder) => change({ holder }),
    ),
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
    choice("Arrow in force", [[null, "None"], ...shapes.arrows], state.arrow, (arrow) => change({ arrow })),
    choice("Rules", EDITIONS, state.edition, (edition) => change({ edition })),
  );
  return [
    h("div", { class: "columns" }, table, verdict(state, shapes)),
    asking !== null && cardSheet(shapes, setTop, () => ask(null)),
  ];
}
