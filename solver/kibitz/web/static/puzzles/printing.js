// Making a sheet or a book. The server makes one puzzle a request, and then prints them all.
import { choice, meter, toggle } from "../parts/controls.js";
import { button, card, h, note, row } from "../parts/dom.js";
import { downloadPdf } from "../parts/files.js";
import { anySeed, capital, counted, toggled } from "../parts/values.js";
import { host } from "../store/host.js";
import { refusalOf, whenAnswered } from "../store/server.js";
import { passing, remembered } from "../store/store.js";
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

/** Asks for whatever the job needs next. */
function advance(job, setJob) {
  const { sheet, ...mix } = job.order;
  const then =
    (next) =>
    ({ value, error }) => {
      if (error) scrollTo(0, 0);
      setJob(error ? { error } : { ...job, ...next(value) });
    };
  if (job.made.length < mix.count) {
    const seen = job.made.map(({ likeness }) => likeness);
    const addPuzzle = (made) => ({ made: [...job.made, made] });
    whenAnswered("/page/book-puzzle", { ...mix, seen }, then(addPuzzle));
  } else {
    const book = { puzzle_ids: job.made.map(({ puzzle_id }) => puzzle_id), title: mix.title, paper: mix.paper, sheet };
    whenAnswered(
      "/page/book",
      book,
      then(({ pdf }) => ({ pdf })),
    );
  }
}

function jobCard(job, setJob) {
  const { order, made, pdf } = job;
  if (pdf)
    return card(
      `Your ${order.sheet ? "sheet" : "book"} of ${counted(order.count, "puzzle")} is ready`,
      row(
        button("Download the PDF", () => downloadPdf(fileName(order), pdf), { class: "primary" }),
        button("Make another", () => setJob(null)),
      ),
    );
  advance(job, setJob);
  const doing =
    made.length < order.count ? `Making puzzle ${made.length + 1} of ${order.count}…` : "Setting the pages…";
  return card(
    null,
    h("p", { role: "status" }, doing),
    meter(made.length / (order.count + 1)),
    row(button("Cancel", () => setJob(null))),
  );
}

function orderForm(error, start) {
  const defaults = { sheet: false, grade: "rising", count: 12, size: null, paper: "a4", title: "" };
  const [form, change] = remembered("print", { kinds: [puzzleKinds()[0].name], ...defaults });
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
    error && h("p", { class: "fault", role: "alert" }, `${capital(refusalOf(null, error))}.`),
    pick("Make a", "sheet", LAYOUTS),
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
    button("Make the PDF", () => start({ ...order, seed: anySeed() }), {
      class: "primary wide",
      disabled: !form.kinds.length,
    }),
  );
}

export function printing() {
  if (!host.prints)
    return card(
      "Printing needs a computer",
      h("p", {}, "Sheets and books are PDF files, which this site cannot make."),
      note("On a computer with Kibitz, run “kibitz serve” and open this tab there."),
    );
  const [job, setJob] = passing("printing");
  const start = (order) => setJob({ order, made: [] });
  return h("div", { class: "narrow" }, job?.order ? jobCard(job, setJob) : orderForm(job?.error, start));
}
