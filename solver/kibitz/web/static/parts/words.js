// The server's sentences come as lists of text and values. Here the values get the page's words.
import { capital, inWords, minus } from "./values.js";

const FIELDS = {
  board: "the board",
  dead: "the dead tiles",
  face_up: "face-up pile",
  known: "tiles taken in the open",
  laid: "face-down cards",
  removed: "the removed tiles",
  to_move: "the turn",
  top: "top card",
  won: "won cards",
};
const PREPOSITIONS = { board: "on ", dead: "among ", removed: "among ", top: "", discard: "" };

/** People count from 1, and the engine from 0. */
export const players = (seats) => `player${seats.length > 1 ? "s" : ""} ${inWords(seats.map((seat) => seat + 1))}`;

/** A path into a position, as a person would say it. */
export function placeWords([field, seat, part], ownSeat) {
  const named = (name) => FIELDS[name] ?? name.replaceAll("_", " ");
  if (field !== "players" || seat === undefined) return FIELDS[field] ?? `the ${named(field ?? "position")}`;
  return `${seat === ownSeat ? "your" : `${players([seat])}'s`} ${named(part ?? "seat")}`;
}

function text(word, ownSeat, owner = ownSeat) {
  if (typeof word === "string") return word;
  if ("seat" in word) return word.seat === ownSeat ? "you" : players([word.seat]);
  if ("seats" in word) return players(word.seats);
  if ("piece" in word) return word.piece + (word.on ? ` at ${text(word.on)}` : "");
  if ("point" in word) return word.called;
  if ("x" in word) return minus(`${word.x},${word.y}`);
  return "place" in word
    ? `${PREPOSITIONS[word.place.findLast((step) => typeof step === "string")] ?? "in "}${placeWords(word.place, owner)}`
    : "";
}

/** With `seat`, that player is "you". Give it only for what is told in the past tense, which suits both. */
export const spoken = (words, seat) => words.map((word) => text(word, seat)).join("");

/** Words in which a game's `mention` draws the pieces. The places of `owner` are "your". */
export const phrase = (words, { mention = text, seat, owner } = {}) =>
  words.map((word) => (word.piece === undefined ? text(word, seat, owner) : mention(word)));

/** The same, or a text, with a capital and a full stop. The engine's sentences come without them. */
export function sentence(said, telling) {
  const words = [said].flat();
  const [first, ...rest] = phrase(words, telling);
  const isClosed = typeof words.at(-1) === "string" && /[.!?]$/.test(words.at(-1));
  return [words[0].piece === undefined ? capital(first) : first, ...rest, isClosed ? "" : "."];
}

/** The events of one move. */
export const story = (events, telling) =>
  events.map(({ words }, index) => [index ? " " : "", sentence(words, telling)]);

/** The pieces, cells and points that words speak of, for a table to light up. */
export function litBy(words) {
  const at = ([x, y]) => ({ x: Number(x), y: Number(y) });
  return {
    pieces: words.flatMap(({ piece }) => piece ?? []),
    cells: words.flatMap(({ on }) => on ?? []),
    points: words.flatMap(({ point }) => (point ? at(point.split(",")) : [])),
  };
}
