// Builds elements. Text only ever goes in as text nodes, so a name can never become markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child !== false && child != null);

export const h = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
export const s = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const nameOf = (control) => control.getAttribute("aria-label") ?? control.dataset.key ?? control.textContent;

/** Replaces an element's content, and keeps the keyboard on the same control or near it. */
export function show(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...nodes(children));
  if (!focused) return;
  const controls = [...element.querySelectorAll("button:enabled, a, input, select, summary, [tabindex]")];
  const same = focused.isConnected ? focused : controls.find((control) => nameOf(control) === nameOf(focused));
  (same ?? controls[0] ?? document.querySelector("main")).focus({ preventScroll: true });
}

export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);
export const row = (...children) => h("div", { class: "row" }, children);
export const note = (...children) => h("p", { class: "note" }, children);
export const card = (title, ...children) => h("section", { class: "card" }, title && h("h2", {}, title), children);
export const icon = (path) => s("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d: path }));

export const percent = (share) => `${Math.round(share * 100)}%`;
export const signed = (number) => `${number > 0 ? "+" : ""}${number}`.replace("-", "−");
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
export const groupBy = (items, keyOf) =>
  [...items].reduce((groups, item) => groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]), new Map());
export const toggled = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

export function say(text) {
  document.getElementById("spoken").textContent = text;
}

/** A row of buttons of which one is on. An option is a value, or a value and its label. */
export function choice(label, options, current, onpick) {
  const buttons = options.map((option) => {
    const [value, text] = Array.isArray(option) ? option : [option, capital(String(option))];
    return button(text, () => onpick(value), { "aria-pressed": String(value === current), "data-key": `${label} ${value}` });
  });
  return h("div", { class: "choice", role: "group", "aria-label": label }, h("span", {}, label), h("div", {}, buttons));
}

export function heading(title, section, tabs = [], current = "") {
  const links = tabs.map(([tab, text]) => h("a", { href: `#/${section}/${tab}`, "aria-current": tab === current && "page" }, text));
  return h("div", { class: "heading" }, h("h1", {}, title), tabs.length > 0 && h("div", { class: "tabs" }, links));
}

export function fileButton(label, onfile) {
  const input = h("input", { type: "file", hidden: true, onchange: () => input.files[0] && onfile(input.files[0]) });
  return [button(label, () => { input.value = ""; input.click(); }), input];
}

/** Opens a sheet over the page. `build` gets a function that closes it with a result. */
export function sheet(title, build, signal) {
  return new Promise((resolve) => {
    let result = null;
    const dialog = h("dialog", { "aria-label": title, onclose: () => { dialog.remove(); resolve(result); } });
    const done = (value) => { result = value; dialog.close(); };
    dialog.append(h("div", { class: "heading" }, h("h2", {}, title), button("Cancel", () => done(null))), ...nodes([build(done)]));
    signal?.addEventListener("abort", () => dialog.close());
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** A page on a home network may not use the clipboard, so the link is shown to copy. */
export function shareLink(hash) {
  const field = h("input", { readonly: true, autofocus: true, "aria-label": "Link", value: `${location.origin}/#/${hash}` });
  field.addEventListener("focus", () => field.select());
  return sheet("Copy this link", () => field);
}

export const columns = (first, second) =>
  h("div", { class: "columns" }, h("div", { class: "stack" }, first), h("div", { class: "stack" }, second));
