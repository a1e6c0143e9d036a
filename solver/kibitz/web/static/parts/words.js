// The server's sentences come as lists of text and values. Here the values get the page's words.
import { capital } from "./dom.js";

/** People count from 1, and the engine from 0. */
function players(seats) {
  const numbers = seats.map((seat) => seat + 1);
  const last = numbers.pop();
  return numbers.length ? `players ${numbers.join(", ")} and ${last}` : `player ${last}`;
}

function text(word) {
  if (typeof word === "string") return word;
  if ("seat" in word) return players([word.seat]);
  if ("seats" in word) return players(word.seats);
  if ("piece" in word) return (word.spelt ?? word.piece) + (word.on ? `@${text(word.on)}` : "");
  if ("x" in word) return `${word.x},${word.y}`;
  return word.place
    .map((step, index) => (typeof step === "number" ? `[${step}]` : `${index ? "." : ""}${step}`))
    .join("");
}

export const spoken = (words) => words.map(text).join("");

/** A sentence, without its full stop. With `mention`, a game draws the pieces itself. */
export const sentence = (words, mention = text) =>
  words.map((word, index) => {
    if (word.piece !== undefined) return mention(word);
    return index ? text(word) : capital(text(word));
  });

/** The events of one move, for the player in `seat`. */
export const story = (events, seat, mention = text) =>
  events.flatMap(({ by, words }, index) => {
    const mover = by === undefined ? [] : [by === seat ? "you" : { seat: by }, ": "];
    return [index ? ". " : "", ...sentence([...mover, ...words], mention)];
  });
