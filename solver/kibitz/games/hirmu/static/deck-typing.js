// Typing in a deck, card by card. Each keystroke is saved as text, and the engine says what it means.
import { heading, toggle } from "../../parts/controls.js";
import { button, card, columns, compactRow, h, note, row, spread } from "../../parts/dom.js";
import { download } from "../../parts/files.js";
import { offer } from "../../parts/sheets.js";
import { capital, replaced, same } from "../../parts/values.js";
import { offerToPlay } from "../../screens/new-game.js";
import { asked } from "../../store/server.js";
import { lastKnown, passing } from "../../store/store.js";
import {
  describe,
  hirmuState,
  keptDeck,
  NOTHING_TYPED,
  otherDecks,
  ownDeck,
  readTyped,
  saveTyped,
  useDeck,
} from "./deck.js";

const BLANK = { name: "", clan: "", special: false, values: [], symbols: [] };
const LONGEST_TEXT = 200;
const ALL = Number.POSITIVE_INFINITY;

const isBlank = ({ name, clan, special, values, symbols }) =>
  !special && ![name, clan, ...values, ...symbols].join("").trim();
const without = (list, place) => list.filter((_, index) => index !== place);
const fieldNamed = (field) => document.querySelector(`[data-field="${field}"]`);

/** How many of the open card's fields the user has gone past. What is missing from the others is no mistake yet. */
const passed = () => passing("card fields passed", 0);

/** An uploaded deck is left as it is until something in it is changed. */
function latest() {
  const [{ upload, openCard }] = hirmuState();
  const answer = upload && !upload.typed ? asked("/page/deck-as-typed", { deck: upload.deck }) : null;
  const typed = answer ? answer.value?.typed : (upload?.typed ?? NOTHING_TYPED);
  return { typed, open: Math.min(openCard ?? ALL, typed?.cards.length), error: answer?.error };
}

/** `edit` gives fields of the typed deck, and perhaps the card to `open`. */
function change(edit) {
  const before = latest();
  if (!before.typed) return;
  const { open = before.open, ...fields } = edit(before.typed, before.open);
  if (Object.keys(fields).length) saveTyped({ ...before.typed, ...fields }, open);
  else hirmuState()[1]({ openCard: open });
}

/** The card after the last is the new one. */
function changeCard(edit) {
  change(({ cards }, open) => {
    const entry = { ...(cards[open] ?? BLANK), ...edit(cards[open] ?? BLANK) };
    return { cards: open < cards.length ? replaced(cards, open, entry) : [...cards, entry] };
  });
}

/** The focus moves within the tap, or a phone would not bring up its keyboard. */
function goToCard(index) {
  passed()[1](index === ALL ? 0 : ALL);
  change(({ cards }, open) => {
    if (open === index || !cards[open] || !isBlank(cards[open])) return { open: Math.min(index, cards.length) };
    return { cards: without(cards, open), open: Math.min(index - (index > open), cards.length - 1) };
  });
  const editor = document.querySelector(".card-editor");
  (index === ALL ? fieldNamed("name") : editor).focus({ preventScroll: true });
  editor.scrollIntoView({ block: "start" });
}

function copyCard() {
  change(({ cards }, open) => ({ cards: [...cards.slice(0, open + 1), ...cards.slice(open)], open: open + 1 }));
}

function deleteCard(entry) {
  function remove() {
    passed()[1](0);
    change(({ cards }, open) =>
      same(cards[open], entry) ? { cards: without(cards, open), open: cards.length - 1 } : {},
    );
  }
  const title = entry.name.trim() ? `Delete “${entry.name}”?` : "Delete this card?";
  if (isBlank(entry)) remove();
  else offer(title, "This cannot be undone.", [["Delete it", remove]]);
}

function textField({ field, label, value, set, onenter, ...attributes }, mistakes) {
  const mistake = mistakes.find(({ is_doubt: isDoubt }) => !isDoubt) ?? mistakes[0];
  const id = `mistake-${field.replace(" ", "-")}`;
  function onkeydown(event) {
    if (event.key === "Enter" && !event.isComposing) onenter();
  }
  const input = h("input", {
    ...{ value, maxlength: LONGEST_TEXT, "data-field": field, enterkeyhint: "next", onkeydown },
    ...{ autocomplete: "off", autocorrect: "off", spellcheck: "false", ...attributes },
    "aria-invalid": String(Boolean(mistake) && !mistake.is_doubt),
    "aria-describedby": id,
    oninput: ({ target }) => set(target.value),
  });
  function fix(text) {
    set(text);
    fieldNamed(field).focus();
  }
  const fixes = mistake?.fixes.map(([words, text]) => button(words, () => fix(text))) ?? [];
  return [
    h("label", { class: "typed-field", "data-key": field }, h("span", {}, label), input),
    h(
      "div",
      { class: `mistake ${mistake?.is_doubt ? "doubt" : "fault"}`, id, "data-key": id, "aria-live": "polite" },
      mistake && [h("p", {}, mistake.message), fixes.length > 0 && compactRow(fixes)],
    ),
  ];
}

/** In the order in which Enter goes through them, as a list for each line of the form. */
function linesOf({ attributes, has_symbols: hasSymbols }, entry) {
  const words = (field, label, more) => ({
    ...{ field, label, value: entry[field], ...more },
    set: (text) => changeCard(() => ({ [field]: text })),
  });
  const number = (list, place, label, inputmode) => ({
    ...{ field: `${list} ${place}`, label, value: entry[list][place] ?? "", inputmode },
    set: (text) =>
      changeCard((old) => ({ [list]: attributes.map((_, at) => (at === place ? text : (old[list][at] ?? ""))) })),
  });
  function numbers({ name }, place) {
    const title = capital(name.trim()) || `Attribute ${place + 1}`;
    const symbols = { ...number("symbols", place, "Symbols", "numeric"), "aria-label": `${title}: symbols` };
    return [number("values", place, title, "decimal"), ...(hasSymbols ? [symbols] : [])];
  }
  const name = [words("name", "Name", { autocapitalize: "words" })];
  const clan = [words("clan", "Clan, if it has one", { autocapitalize: "none" })];
  if (entry.special) return entry.clan ? [name, clan] : [name];
  return [name, clan, ...attributes.map(numbers)];
}

function clanButtons({ cards }, open) {
  const current = cards[open]?.clan.trim();
  const clans = new Set(without(cards, open).map(({ clan }) => clan.trim()));
  function pick(clan) {
    changeCard(() => ({ clan: clan === current ? "" : clan }));
    fieldNamed("values 0").focus();
  }
  const buttons = [...clans].filter(Boolean).map((clan) => toggle(clan, clan === current, () => pick(clan)));
  return (
    buttons.length > 0 && h("div", { class: "compact clans", role: "group", "aria-label": "Clans so far" }, buttons)
  );
}

function cardEditor(typed, open, ofCards) {
  const mistakes = ofCards[open] ?? [];
  const entry = typed.cards[open] ?? BLANK;
  const lines = linesOf(typed, entry);
  const fields = lines.flat();
  const [gonePast, goPast] = passed();
  const reached = Math.max(
    gonePast,
    fields.findLastIndex(({ value }) => value),
  );
  function draw(field) {
    const place = fields.indexOf(field);
    function onenter() {
      if (place + 1 === fields.length) return goToCard(ALL);
      goPast(Math.max(gonePast, place + 1));
      fieldNamed(fields[place + 1].field).focus();
    }
    const own = mistakes.filter((found) => found.field === field.field && (!found.is_unfinished || place < reached));
    return textField({ ...field, onenter }, own);
  }
  function line(group) {
    const [{ field }] = group;
    const drawn = group.map(draw);
    return h(
      "div",
      { class: "typed-line", "data-key": field },
      drawn.map(([input]) => input),
      field === "name" && toggle("Special", entry.special, (special) => changeCard(() => ({ special }))),
      field === "clan" && !entry.special && clanButtons(typed, open),
      drawn.map(([, mistake]) => mistake),
    );
  }
  return h(
    "section",
    { class: "card card-editor", tabindex: -1, "aria-label": "The open card" },
    spread(
      h("h2", {}, `Card ${open + 1}`),
      compactRow(
        mendButton(typed, open, ofCards),
        button("Copy", copyCard, { disabled: isBlank(entry) }),
        button("Delete", () => deleteCard(entry), { disabled: !typed.cards[open] }),
      ),
    ),
    lines.map(line),
    entry.special && note("A special card beats any creature, and needs no numbers."),
    button(open + 1 < typed.cards.length ? "New card" : "Next card", () => goToCard(ALL), {
      class: "primary wide",
      disabled: isBlank(entry),
    }),
  );
}

/** Enter may leave a card before it has been checked, so the way back to it is kept in sight. */
function mendButton({ cards }, open, mistakes) {
  const index = cards.findLastIndex((_, at) => at !== open && mistakes[at]?.some((found) => !found.is_doubt));
  return index >= 0 && button(`Mend card ${index + 1}`, () => goToCard(index), { class: "fault" });
}

function cardList({ cards, attributes }, open, mistakes) {
  function item(entry, index) {
    const found = index === open ? [] : (mistakes[index] ?? []);
    const fault = found.find(({ is_doubt: isDoubt }) => !isDoubt);
    const values = attributes.map((_, place) => entry.values[place]?.trim() || "?");
    const face = [
      h("strong", {}, `${index + 1}. ${entry.name}`),
      h("span", { class: "note" }, (entry.special ? ["special"] : [entry.clan, ...values]).filter(Boolean).join(" · ")),
      fault && h("span", { class: "fault" }, `Left out: ${fault.message}`),
      !fault && found.length > 0 && h("span", { class: "doubt" }, found[0].message),
    ];
    const attributesOfButton = { "data-key": index, "aria-pressed": String(index === open) };
    return h(
      "li",
      {},
      button(face, () => goToCard(index), attributesOfButton),
    );
  }
  return cards.length > 0 && card("Your cards", h("ol", { class: "typed-cards" }, cards.map(item)));
}

function removeAttribute({ attributes, cards }, place) {
  const cut = (entry) => ({ ...entry, values: without(entry.values, place), symbols: without(entry.symbols, place) });
  const remove = () =>
    change((typed) =>
      same(typed.attributes, attributes) ? { attributes: without(attributes, place), cards: typed.cards.map(cut) } : {},
    );
  const { name } = attributes[place];
  const title = name.trim() ? `Remove “${name}”?` : "Remove this attribute?";
  if (!cards.some(({ values, symbols }) => values[place] || symbols[place])) remove();
  else offer(title, "Its numbers go from every card. This cannot be undone.", [["Remove it", remove]]);
}

function attributesCard(typed, mistakes) {
  function line({ name, lowest_wins: lowestWins }, place) {
    const field = `attributes ${place}`;
    const set = (fields) =>
      change(({ attributes }) => ({ attributes: replaced(attributes, place, { ...attributes[place], ...fields }) }));
    const [input, mistake] = textField(
      {
        ...{ field, label: `Attribute ${place + 1}`, value: name, autocapitalize: "none" },
        set: (text) => set({ name: text }),
        onenter: () => (fieldNamed(`attributes ${place + 1}`) ?? fieldNamed("name")).focus(),
      },
      mistakes.filter((found) => found.field === field),
    );
    const buttons = compactRow(
      toggle("Lowest wins", lowestWins, (isOn) => set({ lowest_wins: isOn })),
      button("Remove", () => removeAttribute(typed, place), { disabled: typed.attributes.length < 2 }),
    );
    return h(
      "div",
      { class: "typed-line", role: "group", "aria-label": name, "data-key": field },
      input,
      buttons,
      mistake,
    );
  }
  function add() {
    change(({ attributes }) => ({ attributes: [...attributes, { name: "", lowest_wins: false }] }));
    queueMicrotask(() => fieldNamed(`attributes ${typed.attributes.length}`)?.focus());
  }
  const names = typed.attributes.map(({ name }) => name.trim() || "?").join(", ");
  return h(
    "details",
    { class: "card", "data-key": "attributes" },
    h("summary", { class: mistakes.length > 0 && "fault" }, `Attributes: ${names}`),
    note("A tie moves on to the next attribute, in this order."),
    typed.attributes.map(line),
    row(button("Add an attribute", add)),
  );
}

function startAnew() {
  offer("Start a new deck?", "This one waits under “Your other decks”.", [["Start a new deck", () => useDeck(null)]]);
}

function deckCard() {
  const [{ upload }] = hirmuState();
  const deck = ownDeck();
  const state = deck ? `${describe(deck, true)}.` : "New games use your deck once it has a finished card.";
  function exportDeck() {
    const save = () => download("Hirmu deck", deck);
    if (!upload.typed || !upload.notes.length) save();
    else offer("Export only the finished cards?", upload.notes.join(" "), [["Export them", save]]);
  }
  return card(
    null,
    h("p", { role: "status" }, [state, ...(upload?.notes ?? [])].join(" ")),
    row(
      h("a", { class: "button primary", href: "#/hirmu" }, "Pick your cards"),
      h("a", { class: "button", href: "#/hirmu/new" }, "Follow a game"),
      h("a", { class: "button", href: "#/play/new", onclick: () => offerToPlay("hirmu") }, "Play"),
    ),
    row(
      button("Export", exportDeck, { disabled: !deck || upload.isUnread }),
      button("New deck", startAnew, { disabled: !keptDeck.current() }),
      otherDecks(),
    ),
  );
}

/** The last answer stays until the next comes, so that nothing blinks; but not once its places have moved. */
function mistakesIn(typed) {
  const { value } = asked("/page/typed-deck", { typed });
  const last = lastKnown("deck mistakes", value && { ...value.mistakes, width: typed.attributes.length });
  const holds = last?.width === typed.attributes.length && last.cards.length <= typed.cards.length;
  return holds ? last : { attributes: [], cards: [] };
}

export function typingScreen() {
  readTyped();
  const top = heading("Your own Hirmu deck", "hirmu");
  const { typed, open, error } = latest();
  if (!typed)
    return [top, note(error ? `This deck cannot be edited: ${error.message}.` : "Reading the deck…"), deckCard()];
  const mistakes = mistakesIn(typed);
  const symbols = toggle("The cards have symbols", typed.has_symbols, (isOn) => change(() => ({ has_symbols: isOn })));
  return [
    top,
    columns(
      [attributesCard(typed, mistakes.attributes), row(symbols), cardEditor(typed, open, mistakes.cards)],
      [deckCard(), cardList(typed, open, mistakes.cards)],
    ),
  ];
}
