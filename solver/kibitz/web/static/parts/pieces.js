// A picture of a piece, as a button.
import { button } from "./dom.js";

/** `pressed` is left out for a piece that acts at once. */
export const pieceButton = (picture, onclick, pressed, attributes = {}) => button(picture, onclick, {
  class: "piece", "aria-pressed": pressed === undefined ? null : String(pressed),
  "aria-label": picture.getAttribute("aria-label"), ...attributes,
});
