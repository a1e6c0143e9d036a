// The choices for a book, a sheet or a column of panels.
import { buttonGroup, choice, toggle } from "../parts/controls.js";
import { button, card, h, note } from "../parts/dom.js";
import { toggled } from "../parts/values.js";
import { remembered } from "../store/store.js";
import { GRADES, puzzleKinds, sizeChoice } from "./kinds.js";

const COUNTS = [1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 30, 40, 48, 52, 60];
const PER_PAGE = [[null, "As fit"], 1, 2, 3, 4, 6, 8];
const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
  ["a5", "A5"],
  ["6x9", "6×9"],
];
const FORMATS = ["png", "pdf", "svg"].map((format) => [format, format.toUpperCase()]);
const LAYOUTS = {
  sheet: "For a class: a line for the name, the rules and the puzzles, with the answers on a leaf of their own.",
  book: "A cover, the rules with examples, the puzzles, and at the back the key steps and the answers.",
  panels: "For a column: each puzzle and each answer as a numbered picture, in one zip file.",
};
const DEFAULTS = {
  ...{ sheet: false, panels: null, grade: "rising", count: 12, size: null },
  ...{ title: "", author: "", link: "", paper: "a4", per_page: null, cutouts: true, steps: true },
};

const isSized = ({ kinds }) => puzzleKinds().some((kind) => kind.isSized && kinds.includes(kind.name));
export const layoutOf = ({ sheet, panels }) => (panels ? "panels" : sheet ? "sheet" : "book");

/** What an order asks for, in the server's terms. */
export function readOrder(order) {
  const { kinds, grade, count, size, seed, panels, title, author, link, ...rest } = { ...DEFAULTS, ...order };
  const { paper, sheet, per_page, cutouts, steps } = rest;
  const pages = panels ? {} : { paper, sheet, per_page, cutouts, steps };
  const design = { title, author, link: link.trim() || null, ...pages };
  return { mix: { kinds, grade, count, seed, size: isSized(order) ? size : null }, design, panels };
}

export function orderForm({ onchange, onorder }, refusal) {
  const [form, remember] = remembered("print", { kinds: [puzzleKinds()[0].name], ...DEFAULTS });
  const layout = layoutOf(form);
  function change(fields) {
    onchange();
    remember(fields);
  }
  const pick = (label, field, options) => choice(label, options, form[field], (value) => change({ [field]: value }));
  const kindToggle = ({ name, label }) =>
    toggle(label, form.kinds.includes(name), () => change({ kinds: toggled(form.kinds, name) }));
  const included = (label, field) => toggle(label, form[field], (isOn) => change({ [field]: isOn }));
  function typed(label, field, attributes) {
    const oninput = ({ target }) => change({ [field]: target.value });
    return h(
      "label",
      { class: "choice" },
      h("span", {}, label),
      h("input", { value: form[field], oninput, ...attributes }),
    );
  }
  const setLayout = (to) => change({ sheet: to === "sheet", panels: to === "panels" ? "png" : null });
  return card(
    null,
    choice("Layout", Object.keys(LAYOUTS), layout, setLayout),
    note(LAYOUTS[layout]),
    typed("Title", "title", { placeholder: form.panels ? "" : "Kibitz puzzles" }),
    typed("Author", "author"),
    buttonGroup("Kinds", puzzleKinds().map(kindToggle), "Kinds: one or more"),
    pick("Grade", "grade", [...GRADES, "rising"]),
    isSized(form) && sizeChoice(form.size, (size) => change({ size })),
    pick("Puzzles", "count", COUNTS),
    form.panels
      ? pick("Format", "panels", FORMATS)
      : [
          pick("Paper", "paper", PAPERS),
          pick("Per page", "per_page", PER_PAGE),
          buttonGroup("With", [included("Cut-outs", "cutouts"), !form.sheet && included("Steps", "steps")]),
        ],
    typed("Link, for a QR code beside each puzzle", "link", {
      type: "url",
      placeholder: "The address of your Kibitz site",
    }),
    button(form.panels ? "Make the panels" : "Make the PDF", () => onorder(form), {
      class: "primary wide",
      disabled: !form.kinds.length,
    }),
    refusal,
  );
}
