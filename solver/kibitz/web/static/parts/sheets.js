// Sheets that lie over the page for as long as they are drawn.
import { passing } from "../store/store.js";
import { button, h, note, row, spread } from "./dom.js";

/** `heading` is the title, or has the `title` and a `closeLabel` for a sheet that asks nothing. */
export function sheet(heading, onclose, ...children) {
  const { title = heading, closeLabel = "Cancel" } = heading;
  function oncancel(event) {
    event.preventDefault();
    onclose();
  }
  const top = spread(h("h2", {}, title), button(closeLabel, onclose));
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

export function shareLink(hash) {
  const field = { readonly: true, autofocus: true, "aria-label": "Link", value: new URL(`#/${hash}`, location).href };
  const outcome = () => passing("link copied");
  function copy() {
    document.querySelector("dialog input").select();
    // The newer way is barred to a page on a home network.
    outcome()[1](document.execCommand("copy") ? "The link is copied." : "The link is selected: copy it from the box.");
  }
  outcome()[1](null);
  showSheet({ title: "Share this link", closeLabel: "Close" }, () => [
    h("input", { ...field, onfocus: ({ target }) => target.select() }),
    row(button("Copy", copy, { class: "primary" }), h("p", { role: "status" }, outcome()[0])),
  ]);
}

export const sharePosition = (position) =>
  shareLink(`${position.game}/follow?position=${encodeURIComponent(JSON.stringify(position))}`);
