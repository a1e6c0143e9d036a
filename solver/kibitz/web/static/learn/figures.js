// What the lessons' pictures are put together from.
import { h } from "../parts/dom.js";

/** Pictures in one row, each as wide as the others. */
export const abreast = (...pictures) => h("div", { class: "abreast" }, pictures);

export const captioned = (caption, ...picture) => h("figure", {}, picture, h("figcaption", {}, caption));

/** The same, for the one that wins. */
export const winning = (caption, ...picture) =>
  h("figure", { class: "winning" }, picture, h("figcaption", {}, `✓ ${caption}`));

/** The back of a piece: a `square`, a `narrow` one or a `tall` one. */
export const faceDown = (shape) => h("span", { class: `face-down ${shape}`, role: "img", "aria-label": "Face down" });

export const right = (sentence) => h("span", { class: "right" }, `✓ ${sentence}`);
export const wrong = (sentence) => h("span", { class: "fault" }, `✗ ${sentence}`);

/** It shows what a hint is made of, and is not one. */
export const sampleHint = (move, chance, reason) =>
  h(
    "div",
    { class: "card sample-hint" },
    captioned("The move", h("span", { class: "move" }, move)),
    captioned("Your chance to win", h("b", {}, chance)),
    captioned("The reason", h("span", {}, reason)),
  );
