// Sheets that lie over the page for as long as they are drawn.
import { passing } from "../store/store.js";
import { button, h, note, row, spread } from "./dom.js";

export function sheet(title, onclose, ...children) {
  function oncancel(event) {
    event.preventDefault();
    onclose();
  }
  const top = spread(h("h2", {}, title), button("Cancel", onclose));
  return h("dialog", { "aria-label": title, "data-key": title, oncancel }, top, children);
}

export const showSheet = (title, draw) => passing("sheet")[1]({ title, draw });
export const closeSheet = () => passing("sheet")[1](null);

export function openSheet() {
  const [opened] = passing("sheet");
  return opened && sheet(opened.title, closeSheet, opened.draw());
}

/** Each of `actions` is a label and what it does. */
export function offer(title, about, actions) {
  const action = ([label, act]) =>
    button(label, () => {
      closeSheet();
      act();
    });
  showSheet(title, () => [about && note(about), h("div", { class: "actions" }, actions.filter(Boolean).map(action))]);
}

/** A page on a home network may not use the clipboard, so the link is shown to copy. */
export function shareLink(hash) {
  const field = { readonly: true, autofocus: true, "aria-label": "Link", value: new URL(`#/${hash}`, location).href };
  showSheet("Copy this link", () => row(h("input", { ...field, onfocus: ({ target }) => target.select() })));
}

export const sharePosition = (position) =>
  shareLink(`${position.game}/follow?position=${encodeURIComponent(JSON.stringify(position))}`);
