// How a Hirmu game is shown.
import { pieceButton } from "../../parts/controls.js";
import { button, card, h, note, table } from "../../parts/dom.js";
import { capital, counted, groupBy, listed, same, size, toggled } from "../../parts/values.js";
import { sentence } from "../../parts/words.js";
import { passing } from "../../store/store.js";
import { describe } from "./deck.js";
import { hirmuCard, hirmuLabel, nameTag } from "./pieces.js";

function lastTrick({ view, facts, scene }, nameOf) {
  const { plays, winner, attribute, decided_by: decider, why } = scene;
  const named = facts.deck.attributes.includes(decider) ? decider : attribute;
  const play = (cards, seat) =>
    cards.length > 0 &&
    h(
      "div",
      { class: `laid-by ${seat === winner ? "winner" : ""}` },
      h("small", {}, `${seat === winner ? "✓ " : ""}${nameOf(seat)}`),
      h(
        "div",
        {},
        cards.map((name) => hirmuCard(facts.deck, name, { compare: view.compare, named, only: true })),
      ),
    );
  const title = winner === null ? "The last trick was a full tie" : `${nameOf(winner)} took the last trick`;
  return card(title, h("div", { class: "trick" }, plays.map(play)), note(sentence(why), "."));
}

function scoreCard({ view, facts }, nameOf) {
  const rows = view.players.map((player, seat) => [
    nameOf(seat),
    player.laid ? `${size(player.laid)} face down` : "",
    String(size(player.hand) + size(player.pile)),
    h("b", {}, String(facts.scores[seat])),
  ]);
  return card(
    view.to_move === null ? "Cards won" : `${counted(facts.undealt, "card")} undealt`,
    table(["Player", "Laid", "Holds", "Won"], rows),
  );
}

function deckCard({ view, facts }) {
  const won = new Set(view.players.flatMap((player) => listed(player.won)));
  const entry = ({ name }) => h("span", { class: `name-tag ${won.has(name) ? "stale" : ""}` }, name);
  const cards = [
    note("Cards that have been won are faint."),
    h("div", { class: "pieces" }, facts.deck.cards.map(entry)),
  ];
  return h("details", { class: "card" }, h("summary", {}, describe(facts.deck, view.deck)), cards);
}

function handCard({ view, facts, options, marks }, { seat, nameOf, scope, pick, weighs }) {
  const holder = view.mode === "one-card" ? view.to_move : seat;
  const hand = listed(view.players[holder].hand);
  const chooses = options.length > 0 && view.to_move === seat && view.mode !== "one-card";
  const [picked, setPicked] = passing(`cards ${scope}`, []);
  const optionsFor = (places) =>
    options.filter(
      ({ cards }) =>
        !chooses ||
        same(
          cards,
          hand.filter((_, index) => places.includes(index)),
        ),
    );
  const markOf = (isMeant) => marks.findLast(({ parts }) => isMeant(parts))?.kind ?? "";

  function tap(index) {
    const now = view.mode === "clan" ? toggled(picked, index) : [index];
    setPicked(now);
    if (weighs && optionsFor(now).length === 1) pick(optionsFor(now)[0]);
  }
  function held(name, index) {
    const mark = marks.findLast(({ parts }) => parts.cards.includes(name) || view.mode === "one-card");
    const picture = hirmuCard(facts.deck, name, {
      compare: view.compare,
      named: view.attribute ?? mark?.parts.attribute,
    });
    const attributes = {
      "data-key": `card ${index}`,
      class: `piece ${view.mode === "one-card" ? "" : (mark?.kind ?? "")}`,
    };
    return chooses
      ? pieceButton(picture, () => tap(index), picked.includes(index), attributes)
      : h("span", attributes, picture);
  }
  const words = ({ attribute, count }) =>
    capital(chooses || !count ? (attribute ?? "lay") : [attribute, counted(count, "card")].filter(Boolean).join(": "));
  const moveButton = (option) =>
    button(words(option), () => pick(option), {
      class: weighs ? markOf(({ move }) => move === option.move) : "primary",
    });
  const offered = optionsFor(picked);
  const prompt = picked.length
    ? "Those cards cannot be laid together."
    : `Tap ${view.mode === "clan" ? "a card, or several of one clan" : "a card"}.`;
  const title = view.attribute
    ? `${nameOf(view.leader)} named ${view.attribute}`
    : holder === seat
      ? "Your cards"
      : `${nameOf(holder)} turned up`;
  const buttons = h(
    "div",
    { class: "row offered" },
    offered.length ? offered.map(moveButton) : chooses && note(prompt),
  );
  const cards = h("div", { class: "creatures" }, hand.map(held));
  if (view.to_move === holder || !options.length) return card(title, cards, buttons);
  const byAttribute = [...groupBy(options, ({ attribute }) => attribute).values()];
  const rows = byAttribute.map((group) => h("div", { class: "plays" }, group.map(moveButton)));
  return [card(`What did ${nameOf(view.to_move).toLowerCase()} lay?`, rows), card(title, cards)];
}

function draw(state, tools) {
  const trick = state.scene && lastTrick(state, tools.nameOf);
  const isOver = state.view.to_move === null;
  return {
    main: isOver ? [scoreCard(state, tools.nameOf), trick] : [trick, handCard(state, tools)],
    side: [!isOver && scoreCard(state, tools.nameOf), deckCard(state)],
  };
}

export const hirmuTable = { draw, label: hirmuLabel, piece: nameTag };
