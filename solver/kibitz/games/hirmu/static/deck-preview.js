// How an uploaded deck was read. A tap on a column changes its role, and the deck is used only when that is asked.
import { choice } from "../../parts/controls.js";
import { button, compactRow, h, note, stack } from "../../parts/dom.js";
import { closeSheet, showSheet } from "../../parts/sheets.js";
import { request } from "../../store/server.js";
import { passing } from "../../store/store.js";

const ROLES = {
  name: "Name",
  clan: "Clan",
  code: "Code",
  special: "Special flag",
  highest: "Highest wins",
  lowest: "Lowest wins",
  ignored: "Ignored",
};
const LABELS = { ...ROLES, symbols: "Symbols", copies: "Copies" };
const ENCODINGS = [
  ["windows-1252", "Western"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
];
const LAYOUTS = [
  [false, "A row"],
  [true, "A column"],
];
const NO_CHOICES = { roles: {}, scale: {} };
const ONE_COLUMN_ONLY = ["name", "clan", "special"];
const isAttribute = (role) => role === "highest" || role === "lowest";

const current = () => passing("deck preview")[0];
const change = (fields) => passing("deck preview")[1]({ ...current(), ...fields });
const without = (object, isDropped) => Object.fromEntries(Object.entries(object).filter((entry) => !isDropped(entry)));

/** An answer counts only while its question is the latest. Without `onrefusal`, choices that fail are taken back. */
async function ask(path, choices, onanswer, onrefusal) {
  const { file, choices: before } = current();
  change({ choices, open: null, ordering: null, failure: null, isWaiting: true });
  const isLatest = () => current().choices === choices;
  try {
    const answer = await request(path, { content: file.content, choices }, `“${file.name}”`);
    if (isLatest()) onanswer(answer);
  } catch (error) {
    if (!isLatest()) return;
    if (onrefusal && error.words) onrefusal(error);
    else change({ choices: before, failure: error.message, isWaiting: false });
  }
}

const readAgain = (choices) => ask("/page/deck-preview", choices, (reading) => change({ reading, isWaiting: false }));

/** Another sheet, or the table turned, has other columns, so those that were read go, with what was chosen for them. */
function reopen(changes) {
  const { reading, choices } = current();
  const { sheet, across, encoding } = choices;
  const file = { sheets: reading.sheets, sheet: reading.sheet, across: reading.across, encoding: reading.encoding };
  const show = (read) => change({ reading: { ...file, ...changes, ...read }, isWaiting: false });
  const refused = ({ message }) => show({ problem: message });
  ask("/page/deck-preview", { ...NO_CHOICES, sheet, across, encoding, ...changes }, show, refused);
}

function giveRole({ number }, role, words) {
  const { choices } = current();
  const roles = without(choices.roles, ([, given]) => given === role && ONE_COLUMN_ONLY.includes(role));
  const scale = words ? { ...choices.scale, [number]: words } : choices.scale;
  readAgain({
    ...choices,
    roles: { ...roles, [number]: role },
    scale: without(scale, ([column]) => Number(column) === number && !isAttribute(role)),
  });
}

function wordOrder(column, { role, words }) {
  function add(word) {
    const order = [...words, word];
    if (order.length === column.words.length) giveRole(column, role, order);
    else change({ ordering: { role, words: order } });
  }
  const left = column.words.filter((word) => !words.includes(word));
  return [
    note(`Tap the words from lowest to highest. ${words.join(" < ")}`),
    compactRow(left.map((word) => button(word, () => add(word), { "data-key": word }))),
  ];
}

function roleButtons(column) {
  const pick = (role) =>
    isAttribute(role) && column.words.length
      ? change({ ordering: { role, words: [] } })
      : giveRole(column, role, undefined);
  const roleButton = ([role, label]) =>
    button(label, () => pick(role), { "aria-pressed": String(role === column.role) });
  return compactRow(Object.entries(ROLES).map(roleButton));
}

function columnEntry(column) {
  const { open, ordering, choices } = current();
  const isOpen = open === column.number;
  const order = choices.scale[column.number];
  const face = [
    h("strong", {}, column.heading || `Column ${column.number}`),
    h("span", { class: `role ${column.role}` }, LABELS[column.role]),
    h("span", { class: "note" }, order?.join(" < ") ?? column.samples.join(" · ")),
    h("span", { class: "note" }, column.reason),
  ];
  const unfold = () => change({ open: isOpen ? null : column.number, ordering: null });
  return h(
    "li",
    { "data-key": column.number },
    button(face, unfold, { class: "deck-column", "aria-expanded": String(isOpen) }),
    isOpen && (ordering ? wordOrder(column, ordering) : roleButtons(column)),
  );
}

const fault = (text) => h("p", { class: "fault", role: "alert", "data-result": text }, text);

/** The reader stops where two readings are both likely. */
function answerButtons({ reading, choices, isWaiting }) {
  const answer = (more) => readAgain({ ...choices, ...more, roles: { ...choices.roles, ...more.roles } });
  return stack(reading.answers.map(([label, more]) => button(label, () => answer(more), { disabled: isWaiting })));
}

function fileChoices({ reading }) {
  const sheets = reading.sheets.map((title) => [title, title]);
  const codePage = reading.encoding?.toLowerCase();
  return [
    sheets.length > 1 && choice("Sheet", sheets, reading.sheet, (sheet) => reopen({ sheet, across: undefined })),
    codePage?.startsWith("windows") && choice("Letters", ENCODINGS, codePage, (encoding) => reopen({ encoding })),
    typeof reading.across === "boolean" &&
      choice("Each card is", LAYOUTS, reading.across, (across) => reopen({ across })),
  ];
}

const columnsRead = (state) => [
  state.reading.warnings.length > 0 &&
    h(
      "ul",
      { class: "deck-warnings fault" },
      state.reading.warnings.map((text) => h("li", {}, text)),
    ),
  note("Tap a column to change its role."),
  h("ul", { class: "deck-columns" }, state.reading.columns.map(columnEntry)),
  note(state.reading.notes.join(" ")),
];

function drawPreview(onuse) {
  const state = current();
  const { reading, choices, failure, isWaiting } = state;
  const problem = failure ?? reading.problem;
  const use = () =>
    ask("/page/deck", choices, (upload) => {
      closeSheet();
      onuse(upload);
    });
  return stack(
    problem ? fault(problem) : h("p", { role: "status" }, reading.summary),
    reading.answers && answerButtons(state),
    reading.columns && columnsRead(state),
    reading.sheets && fileChoices(state),
    choices !== NO_CHOICES && button("Undo my choices", () => readAgain(NO_CHOICES)),
    h(
      "div",
      { class: "deck-use" },
      button("Use this deck", use, { class: "primary", disabled: isWaiting || Boolean(reading.problem) }),
    ),
  );
}

/** `onuse` gets the deck with its notes. A file that holds no table is refused before any preview. */
export async function previewDeck(file, onuse) {
  const choices = NO_CHOICES;
  const reading = await request("/page/deck-preview", { content: file.content, choices }, `“${file.name}”`);
  passing("deck preview")[1]({ file, choices, reading });
  showSheet(`How “${file.name}” was read`, () => drawPreview(onuse));
}
