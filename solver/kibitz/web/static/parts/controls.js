// The controls that several screens share.
import { button, h, s } from "./dom.js";
import { capital, range } from "./values.js";

export function buttonGroup(label, buttons, heading = label) {
  const group = { class: "choice", role: "group", "aria-label": label, "data-key": label };
  return h("div", group, h("span", {}, heading), h("div", {}, buttons));
}

/** A row of buttons of which one is on. An option is a value, or a value and its label. */
export function choice(label, options, current, onpick) {
  const buttons = options.map((option) => {
    const [value, text] = Array.isArray(option) ? option : [option, capital(String(option))];
    return button(text, () => onpick(value), { "aria-pressed": String(value === current) });
  });
  return buttonGroup(label, buttons);
}

/** How many play, of the `seats` that a game allows, and which of them the user is. */
export function seatChoices(seats, { players, seat }, onchange) {
  const ordinals = range(0, players - 1).map((one) => [one, ["1st", "2nd", "3rd"][one] ?? `${one + 1}th`]);
  return [
    choice("Players", seats, players, (players) => onchange({ players })),
    choice("You move", ordinals, seat, (seat) => onchange({ seat })),
  ];
}

export const toggle = (label, isOn, onchange) => button(label, () => onchange(!isOn), { "aria-pressed": String(isOn) });

export function stepper(label, value, [least, most], onchange) {
  const step = (sign, by, word, disabled) =>
    button(sign, () => onchange(value + by), { disabled, "aria-label": `${label}: ${word}`, repeats: true });
  return h(
    "div",
    { class: "stepper", role: "group", "aria-label": label },
    step("−", -1, "fewer", value <= least),
    h("b", {}, String(value)),
    step("+", 1, "more", value >= most),
  );
}

export function heading(title, section, tabs = [], current = "") {
  const link = ([tab, text]) =>
    h("a", { href: `#/${section}/${tab}`, "aria-current": tab === current && "page" }, text);
  const links = tabs.length > 0 && h("div", { class: "tabs" }, tabs.map(link));
  return h("div", { class: "heading" }, h("h1", {}, title), links);
}

export function statusBadge(status, searching = false) {
  const words = status === "proven" ? "✓ Proven" : searching ? "≈ Still thinking…" : "≈ Estimated";
  return h("span", { class: `status ${status}` }, words);
}

export const meter = (share) =>
  s("svg", { class: "meter", "aria-hidden": "true" }, s("rect", { width: `${share * 100}%`, height: "100%" }));

/** `pressed` is left out for a piece that acts at once. */
export const pieceButton = (picture, onclick, pressed, attributes = {}) =>
  button(picture, onclick, {
    class: "piece",
    "aria-pressed": pressed === undefined ? null : String(pressed),
    "aria-label": picture.getAttribute("aria-label"),
    ...attributes,
  });
