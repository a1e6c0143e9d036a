// Odds for a hand of cards, from our deck or the user's own.
import { clearProblem, guarded, latestOnly, naming, page, remembered, within } from "/static/parts/api.js";
import { button, choice, columns, fileButton, groupBy, h, heading, note, percent, range, row, shareLink, show, toggled } from "/static/parts/dom.js";
import { chance, showHints } from "/static/parts/hints.js";
import { pieceButton } from "/static/parts/pieces.js";
import { followGame } from "/static/screens/tables.js";
import { hirmuCard, hirmuLabel } from "./pieces.js";

export const HIRMU_MODES = ["one-card", "multi-card", "clan"];
const TABS = [["", "Pick your cards"], ["follow", "Follow a game"]];

const asBase64 = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
  reader.onerror = () => reject(new Error("that file cannot be read"));
  reader.readAsDataURL(file);
});

export async function hirmuScreen(root, context) {
  show(root, heading("Hirmu", "hirmu", TABS, context.tab));
  if (context.tab === "follow") return followGame(root, context, "hirmu");
  const [state, change] = remembered("hirmu", { mode: "multi-card", players: 2, hand: [], attribute: null, laid: 1, upload: null });
  const builtIn = await page("deck", {}, context.signal);
  const [advice, settings, picker] = range(1, 3).map(() => h("section", { class: "card" }));
  const glance = h("div", { class: "glance" });
  advice.classList.add("pinned");
  const nextSignal = latestOnly(context.signal);
  const update = (changes) => { clearProblem(); change(changes); return draw(); };
  const useDeck = (upload) => update({ upload, hand: [], attribute: null });
  const uploadDeck = guarded(async (file) => useDeck(await naming(within(`“${file.name}”`), page("deck", { content: await asBase64(file) }, context.signal))));

  function drawPicker({ deck, notes }) {
    const pick = (index) => update({ hand: state.mode === "one-card" ? [index] : toggled(state.hand, index) });
    const clans = groupBy(deck.cards.keys(), (index) => deck.cards[index].clan ?? "no clan");
    show(picker, h("div", { class: "heading" }, h("h2", {}, "Tap your cards"), button("Clear", () => update({ hand: [] }), { disabled: !state.hand.length })),
      [...clans].map(([clan, places]) => h("div", { class: "clan", role: "group", "aria-label": clan }, note(clan), h("div", { class: "pieces" },
        places.map((index) => pieceButton(h("span", { class: "creature name" }, deck.cards[index].name), () => pick(index), state.hand.includes(index), { "data-key": `card ${index}` }))))),
      notes.length > 0 && note(notes.join(" ")),
      row(fileButton("Upload your own deck", uploadDeck), state.upload && button("Use the Kibitz deck", () => useDeck(null))));
  }

  const draw = guarded(async () => {
    const { deck } = state.upload ?? builtIn;
    const signal = nextSignal();
    const follows = state.mode !== "one-card" && state.attribute !== null;
    drawPicker(state.upload ?? builtIn);
    show(settings,
      choice("Mode", HIRMU_MODES, state.mode, (mode) => update({ mode, laid: 1, hand: state.hand.slice(0, mode === "one-card" ? 1 : undefined) })),
      choice("Players", range(2, 6), state.players, (players) => update({ players })),
      state.mode !== "one-card" && choice("Named so far", [[null, "I lead"], ...deck.attributes], state.attribute, (attribute) => update({ attribute })),
      follows && state.mode === "clan" && choice("Cards the leader laid", range(1, 4), state.laid, (laid) => update({ laid })));
    show(advice, h("h2", {}, "Best moves"), note("Tap the cards that you hold."));
    show(glance);
    if (!state.hand.length) return;
    const hand = state.hand.map((index) => deck.cards[index].name);
    const options = { mode: state.mode, ...(state.upload && { deck }) };
    const { position } = await page("hirmu", { options, hand, players: state.players, ...(follows && { attribute: state.attribute, laid: state.laid }) }, signal);
    const extra = () => [h("div", { class: "creatures" }, hand.map((name) => hirmuCard(deck, name))),
      row(button("Link", () => shareLink(`hirmu/follow?position=${encodeURIComponent(JSON.stringify(position))}`)))];
    const onshow = (hint, best) => show(glance, button([hirmuLabel(best.parts), h("small", {}, `${chance(hint, best.win)} to win${best.play === undefined ? "" : `; play it ${percent(best.play)} of the time`}`)],
      () => advice.scrollIntoView({ block: "center" }), { class: "primary wide" }));
    await showHints(advice, position, signal, { label: hirmuLabel, extra, onshow });
  });

  root.append(columns([settings, picker, glance], advice));
  return draw();
}
