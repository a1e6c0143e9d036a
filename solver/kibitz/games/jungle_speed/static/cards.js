// A Jungle Speed card, as the engine draws it.
import { picture } from "../../parts/dom.js";

export function cardWords(name, { families, colours }) {
  const shape = families.flat().find((entry) => entry.shape === Number.parseInt(name, 10));
  return shape ? `${colours[name.at(-1)]} ${shape.name}` : `${name} arrow`;
}

export const cardImage = (name, shapes) =>
  picture(shapes.pictures[name], { class: "shape", alt: cardWords(name, shapes), "data-key": name });
