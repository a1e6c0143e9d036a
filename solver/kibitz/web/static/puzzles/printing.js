// Making a sheet or a book. The server makes one puzzle a request, and then prints them all.
// The order and its puzzles' IDs are kept, from which the same PDF is set again after a reload.
import { choice, meter, toggle } from "../parts/controls.js";
import { button, card, h, note, row } from "../parts/dom.js";
import { faultNote } from "../parts/faults.js";
import { downloadPdf } from "../parts/files.js";
import { anySeed, same, toggled } from "../parts/values.js";
import { host } from "../store/host.js";
import { asked, whenAnswered } from "../store/server.js";
import { changed, forget, passing, remembered, save, saved } from "../store/store.js";
import { GRADES, puzzleKinds, sizeChoice } from "./kinds.js";

const COUNTS = [1, 2, 4, 6, 12, 24, 48];
const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
  ["a5", "A5"],
];
const LAYOUTS = [
  [true, "Sheet"],
  [false, "Book"],
];

const isSized = ({ kinds }) => puzzleKinds().some((kind) => kind.isSized && kinds.includes(kind.name));
const fileName = ({ title }) => title.trim() || "Kibitz puzzles";

const JOB = "print-job";
const refusal = () => passing("print refusal");

function nextQuestion({ order: { sheet, ...mix }, made }) {
  if (made.length < mix.count) return ["/page/book-puzzle", { ...mix, seen: made.map(({ likeness }) => likeness) }];
  const { title, paper } = mix;
  return ["/page/book", { puzzle_ids: made.map(({ puzzle_id }) => puzzle_id), title, paper, sheet }];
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
  return { pdf: value?.pdf, error };
}

function readyWords({ sheet, count }) {
  if (count === 1) return sheet ? "Your sheet of 1 puzzle is ready" : "Your book of 1 puzzle is ready";
  return sheet ? `Your sheet of ${count} puzzles is ready` : `Your book of ${count} puzzles is ready`;
}

function jobCard(job) {
  const { order, made } = job;
  const { pdf, error } = advance(job);
  if (pdf)
    return card(
      readyWords(order),
      row(
        button("Download the PDF", () => downloadPdf(fileName(order), pdf), { class: "primary" }),
        button("Make another", () => forget(JOB)),
      ),
    );
  const doing =
    made.length < order.count ? `Making puzzle ${made.length + 1} of ${order.count}…` : "Setting the pages…";
  return card(
    null,
    faultNote(error, "The PDF could not be finished. The puzzles so far are kept.") ??
      h("p", { role: "status" }, doing),
    meter(made.length / (order.count + 1)),
    row(button("Cancel", () => forget(JOB))),
  );
}

function orderForm() {
  const [error, setError] = refusal();
  const defaults = { sheet: false, grade: "rising", count: 12, size: null, paper: "a4", title: "" };
  const [form, remember] = remembered("print", { kinds: [puzzleKinds()[0].name], ...defaults });
  function change(fields) {
    setError(null);
    remember(fields);
  }
  function start() {
    setError(null);
    save(JOB, { version: 1, order: { ...order, seed: anySeed() }, made: [] });
  }
  const pick = (label, field, options) => choice(label, options, form[field], (value) => change({ [field]: value }));
  const kindToggle = ({ name, label }) =>
    toggle(label, form.kinds.includes(name), () => change({ kinds: toggled(form.kinds, name) }));
  const { version: _, ...order } = { ...form, size: isSized(form) ? form.size : null };
  const title = {
    value: form.title,
    placeholder: "Kibitz puzzles",
    oninput: ({ target }) => change({ title: target.value }),
  };
  return card(
    null,
    pick("Layout", "sheet", LAYOUTS),
    note(
      form.sheet
        ? "The rules and the puzzles, with the answers on a leaf of their own."
        : "A cover, the rules with examples, the puzzles, and at the back every step and the answers.",
    ),
    h("label", { class: "choice" }, h("span", {}, "Title"), h("input", title)),
    h(
      "div",
      { class: "choice", role: "group", "aria-label": "Kinds" },
      h("span", {}, "Kinds: one or more"),
      h("div", {}, puzzleKinds().map(kindToggle)),
    ),
    pick("Grade", "grade", [...GRADES, "rising"]),
    isSized(form) && sizeChoice(form.size, (size) => change({ size })),
    pick("Puzzles", "count", COUNTS),
    pick("Paper", "paper", PAPERS),
    button("Make the PDF", start, { class: "primary wide", disabled: !form.kinds.length }),
    faultNote(error, null, { "data-result": "refusal" }),
  );
}

export function printing() {
  if (!host.prints)
    return card(
      "Printing needs a computer",
      h("p", {}, "Sheets and books are PDF files, which this site cannot make."),
      note("On a computer with Kibitz, run “kibitz serve” and open this tab there."),
    );
  const job = saved(JOB);
  return h("div", { class: "narrow" }, job ? jobCard(job) : orderForm());
}
