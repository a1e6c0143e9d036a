// How a Hirmu game is shown.
import { pieceButton } from "../../parts/controls.js";
import { button, card, h, note, table } from "../../parts/dom.js";
import { capital, counted, groupBy, listed, same, size, sum, toggled } from "../../parts/values.js";
import { sentence } from "../../parts/words.js";
import { passing } from "../../store/store.js";
import { describe } from "./deck.js";
import { hirmuCard, hirmuLabel, nameTag } from "./pieces.js";

function lastTrick({ view, facts }, scene, nameOf) {
  const { plays, winner, attribute, decided_by: decider, why, takes } = scene;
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
  const title =
    winner === null
      ? "The last trick was a full tie"
      : `${nameOf(winner)} took the last trick: ${counted(takes[winner], "card")}`;
  return card(title, h("div", { class: "trick" }, plays.map(play)), note(sentence(why)));
}

/** Each card that is won is a point. */
function totalsCard({ view, facts, scenes }, nameOf) {
  const seats = view.players.map((_, seat) => seat);
  const total = (cardsIn) => seats.map((seat) => sum(scenes.map((scene) => cardsIn(scene)[seat] ?? 0)));
  const parts = [
    ["Won in tricks", total(({ winner, takes }) => (winner === null ? [] : takes))],
    ["Kept in ties", total(({ winner, takes }) => (winner === null ? takes : []))],
    ["Left over at the end", total((scene) => scene.left_over)],
  ];
  const earlier = seats.map((seat) => facts.scores[seat] - sum(parts.map(([, cards]) => cards[seat])));
  const rows = [["Won before the start", earlier], ...parts].filter(([, cards]) => sum(cards) > 0);
  const totals = ["Total", ...facts.scores.map((score) => h("b", {}, String(score)))];
  return card(
    "How the scores add up",
    table(["Cards", ...seats.map(nameOf)], [...rows.map(([name, cards]) => [name, ...cards.map(String)]), totals], {
      class: "figures",
    }),
    note("Each card is one point."),
  );
}

function scoreCard({ view, facts }, nameOf) {
  const rows = view.players.map((player, seat) => [
    nameOf(seat),
    player.laid ? `${size(player.laid)} face down` : "",
    String(size(player.hand) + size(player.pile)),
    h("b", {}, String(facts.scores[seat])),
  ]);
  return card(`${counted(facts.undealt, "card")} undealt`, table(["Player", "Laid", "Holds", "Won"], rows));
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

function handCard({ view, facts, options, marks, lit }, { seat, nameOf, scope, pick, play, weighs }) {
  const holder = view.mode === "one-card" ? view.to_move : seat;
  const hand = listed(view.players[holder].hand);
  const chooses = options.length > 0 && view.to_move === seat && view.mode !== "one-card";
  const cardsAt = (places) => hand.filter((_, index) => places.includes(index));
  const optionsFor = (places) => options.filter(({ cards }) => !chooses || same(cards, cardsAt(places)));
  const chosen = weighs && marks.at(-1)?.parts;
  const [ticked, setTicked] = passing(`cards ${scope}`, []);
  // The ticks never show other cards than Play would lay.
  const picked = chosen && !same(chosen.cards, cardsAt(ticked)) ? [] : ticked;
  const markOf = (isMeant) => marks.findLast(({ parts }) => isMeant(parts))?.kind ?? "";

  function tap(index) {
    const now = view.mode === "clan" || picked.includes(index) ? toggled(picked, index) : [index];
    const moves = optionsFor(now);
    setTicked(now);
    if (!weighs) return;
    if (!now.length) pick();
    else pick(moves.find(({ attribute }) => attribute === chosen?.attribute) ?? moves[0] ?? null);
  }
  function held(name, index) {
    const mark = marks.findLast(({ parts }) => parts.cards.includes(name) || view.mode === "one-card");
    const picture = hirmuCard(facts.deck, name, {
      compare: view.compare,
      named: view.attribute ?? mark?.parts.attribute,
    });
    const attributes = {
      "data-key": `card ${index}`,
      class: `piece ${(view.mode !== "one-card" && mark?.kind) || (lit.pieces.includes(name) ? "lit" : "")}`,
    };
    return chooses
      ? pieceButton(picture, () => tap(index), picked.includes(index), attributes)
      : h("span", attributes, picture);
  }
  function words({ attribute, count }) {
    if (chooses || !count) return attribute ? capital(attribute) : "Lay";
    return attribute ? `${capital(attribute)}: ${counted(count, "card")}` : counted(count, "card");
  }
  const moveButton = (option) =>
    weighs && option.attribute
      ? button(words(option), () => pick(option), { class: markOf(({ move }) => move === option.move) })
      : button(words(option), () => (weighs ? play(option.move) : pick(option)), { class: "primary" });
  const offered = optionsFor(picked);
  const prompt = picked.length
    ? "Those cards cannot be laid together."
    : view.mode === "clan"
      ? "Tap a card, or several of one clan."
      : "Tap a card.";
  const title = view.attribute
    ? `${nameOf(view.leader)} named ${view.attribute}`
    : holder === seat
      ? "Your cards"
      : `${nameOf(holder)} turned up this card`;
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
  const trick = state.scenes.length > 0 && lastTrick(state, state.scenes.at(-1), tools.nameOf);
  const isOver = state.view.to_move === null;
  return {
    main: isOver ? [totalsCard(state, tools.nameOf), trick] : [trick, handCard(state, tools)],
    side: [!isOver && scoreCard(state, tools.nameOf), deckCard(state)],
  };
}

export const hirmuTable = { draw, label: hirmuLabel, piece: nameTag };
