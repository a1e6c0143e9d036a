// A Jungle Speed card, as the server draws it.
import { h } from "/static/parts/dom.js";

const addressOf = (name) => `/page/cards/${name}.svg`;

export function cardWords(name, { families, colours }) {
  const shape = families.flat().find((entry) => entry.shape === Number.parseInt(name, 10));
  return shape ? `${colours[name.at(-1)]} ${shape.name}` : `${name} arrow`;
}

export const cardImage = (name, shapes) =>
  h("img", { class: "shape", src: addressOf(name), alt: cardWords(name, shapes), "data-key": name });
