// Builds elements. Text only ever goes in as text nodes, so a name can never become markup.

export const nodes = (children) =>
  children.flat(Infinity).filter((child) => child !== false && child !== null && child !== undefined);

/** Without the marks by which a user's text could turn the rest of its line round. */
const asWritten = (child) => (typeof child === "string" ? child.replace(/[\u202a-\u202e\u2066-\u2069]/g, "") : child);

function fill(element, attributes, children) {
  element.handlers = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.handlers[name] = value;
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children).map(asWritten));
  return Object.assign(element, element.handlers);
}

export const h = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
export const s = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** For a sentence that has pictures in it: say`You laid ${tile}.` */
export const say = (texts, ...values) => texts.map((text, index) => [text, values[index]]);

/** An element whose content follows from `key` alone. It is built as it enters the page, and not at each drawing. */
export function still(element, key, build) {
  element.dataset.key = key;
  return Object.assign(element, { build });
}

/** A double tap on it counts once, unless it is one that people tap in quick runs: give that `repeats`. */
export const button = (label, onclick, { repeats, ...attributes } = {}) =>
  h("button", { type: "button", onclick, "data-once": !repeats, ...attributes }, label);

export const row = (...children) => h("div", { class: "row" }, children);
export const compactRow = (...children) => h("div", { class: "compact" }, children);
export const stack = (...children) => h("div", { class: "stack" }, children);
export const note = (...children) => h("p", { class: "note" }, children);
export const spread = (...children) => h("div", { class: "heading" }, children);
export const card = (title, ...children) => h("section", { class: "card" }, title && h("h2", {}, title), children);
export const columns = (first, second) => h("div", { class: "columns" }, stack(first), stack(second));
export const icon = (path) =>
  s("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d: path }));

/** The engine's drawing, as an image, in which nothing can run. */
export const picture = (svg, attributes) =>
  h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, ...attributes });

/** Each row starts with its heading. */
export function table(headings, rows, attributes = {}) {
  const cell = (content, index) => (index ? h("td", {}, content) : h("th", { scope: "row" }, content));
  const top = headings.map((text) => h("th", { scope: "col" }, text));
  const body = rows.map((cells) => h("tr", {}, cells.map(cell)));
  return h("table", attributes, h("thead", {}, h("tr", {}, top)), h("tbody", {}, body));
}
