// Making a sheet, a book or panels. The server makes one puzzle a request, and then prints them all.
// The order and its puzzles' IDs are kept, from which the same file is made again after a reload.
import { meter } from "../parts/controls.js";
import { button, card, h, note, row } from "../parts/dom.js";
import { faultNote } from "../parts/faults.js";
import { downloadBytes } from "../parts/files.js";
import { anySeed, counted, same } from "../parts/values.js";
import { host } from "../store/host.js";
import { asked, whenAnswered } from "../store/server.js";
import { changed, forget, passing, save, saved } from "../store/store.js";
import { layoutOf, orderForm, readOrder } from "./print-form.js";

const JOB = "print-job";
const refusal = () => passing("print refusal");

function nextQuestion({ order, made }) {
  const { mix, design, panels } = readOrder(order);
  if (made.length < mix.count)
    return ["/page/book-puzzle", { ...mix, design, seen: made.map(({ likeness }) => likeness) }];
  const inOrder = mix.grade === "rising" ? [...made].sort((one, other) => one.rating - other.rating) : made;
  return ["/page/book", { puzzle_ids: inOrder.map(({ puzzle_id }) => puzzle_id), design, panels }];
}

/** Asks for whatever the job needs next. A refusal ends the job, but a failure leaves it to go on. */
function advance(job) {
  const question = nextQuestion(job);
  const { value, error } = asked(...question);
  if (value?.puzzle_id || (error && !error.retry))
    whenAnswered(...question, () => {
      if (!same(saved(JOB), job)) return changed(); // Another tab has gone on with it.
      if (value) return save(JOB, { ...job, made: [...job.made, value] });
      refusal()[1](error);
      forget(JOB);
    });
  return { file: value?.file, error };
}

function readyCard(order, file) {
  const { title, count, panels } = order;
  const [label, ending] = panels ? ["Download the panels", "zip"] : ["Download the PDF", "pdf"];
  const download = () => downloadBytes(title.trim() || "Kibitz puzzles", ending, file);
  return card(
    `Your ${panels ? "column" : layoutOf(order)} of ${counted(count, "puzzle")} is ready`,
    row(
      button(label, download, { class: "primary" }),
      button("Make another", () => forget(JOB)),
    ),
  );
}

function jobCard(job) {
  const { order, made } = job;
  const { file, error } = advance(job);
  if (file) return readyCard(order, file);
  const [last, failed] = order.panels
    ? ["Drawing the panels…", "The panels could not be finished. The puzzles so far are kept."]
    : ["Setting the pages…", "The PDF could not be finished. The puzzles so far are kept."];
  const doing = made.length < order.count ? `Making puzzle ${made.length + 1} of ${order.count}…` : last;
  return card(
    null,
    faultNote(error, failed) ?? h("p", { role: "status" }, doing),
    meter(made.length / (order.count + 1)),
    row(button("Cancel", () => forget(JOB))),
  );
}

function formCard() {
  const [error, setError] = refusal();
  const onchange = () => setError(null);
  function onorder(form) {
    onchange();
    save(JOB, { version: 1, order: { ...form, seed: anySeed() }, made: [] });
  }
  return orderForm({ onchange, onorder }, faultNote(error, null, { "data-result": "refusal" }));
}

export function printing() {
  if (!host.prints)
    return card(
      "Printing needs a computer",
      h("p", {}, "This site cannot make sheets, books or panels."),
      note("On a computer with Kibitz, run “kibitz serve” and open this tab there."),
    );
  const job = saved(JOB);
  return h("div", { class: "narrow" }, job ? jobCard(job) : formCard());
}
