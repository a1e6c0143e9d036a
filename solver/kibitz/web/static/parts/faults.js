// What is shown in place of an answer: a refusal in the server's words, or a failure with a way to ask again.
import { failures } from "../store/server.js";
import { button, h } from "./dom.js";
import { sentence } from "./words.js";

const shownInPlace = new WeakSet();

/** For the `error` of `asked`, if there is one. `failed` is the sentence for a failure. */
export function faultNote(error, failed, attributes = {}) {
  if (!error) return null;
  shownInPlace.add(error);
  return h(
    "div",
    { class: "row fault-note", role: "alert", ...attributes },
    h("p", { class: "fault" }, error.retry ? failed : sentence(error.words)),
    error.retry && button("Try again", error.retry),
  );
}

/** Over the page, for the failures that no panel has a note for. */
export function failureAlert() {
  const unshown = failures().filter((error) => !shownInPlace.has(error));
  function retry() {
    for (const error of unshown) error.retry();
  }
  const words = h("span", {}, "Kibitz failed to work out a part of this screen.");
  return unshown.length > 0 && h("p", {}, words, button("Try again", retry));
}
