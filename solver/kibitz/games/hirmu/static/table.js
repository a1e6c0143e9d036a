// How a Hirmu game is shown.
import { button, capital, card, counted, h, note, row, show, toggled } from "/static/parts/dom.js";
import { pieceButton } from "/static/parts/pieces.js";
import { hirmuCard, hirmuLabel } from "./pieces.js";

function scoreTable({ view, facts }, nameOf) {
  const size = (pile) => pile?.length ?? pile ?? 0;
  const rows = view.players.map((player, seat) => h("tr", {}, h("th", { scope: "row" }, nameOf(seat)),
    h("td", {}, player.laid ? `${size(player.laid)} face down` : ""), h("td", {}, String(size(player.hand) + size(player.pile))),
    h("td", {}, h("b", {}, String(facts.scores[seat])))));
  return h("table", {}, h("thead", {}, h("tr", {}, ["Player", "Laid", "Holds", "Won"].map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, rows));
}

function draw(state, { nameOf, canMove, play }) {
  const { view, facts, record } = state;
  const holder = view.mode === "one-card" && view.to_move !== null ? view.to_move : record.seat;
  const hand = Array.isArray(view.players[holder].hand) ? view.players[holder].hand : [];
  const chooses = canMove && view.to_move === record.seat && view.mode !== "one-card";
  const area = h("div", { class: "stack" });
  let picked = [];

  function drawHand() {
    const names = JSON.stringify(hand.filter((_, index) => picked.includes(index)));
    const options = canMove ? facts.options.filter((option) => !chooses || JSON.stringify(option.cards) === names) : [];
    const pick = (index) => { picked = view.mode === "clan" ? toggled(picked, index) : [index]; drawHand(); };
    const words = (option) => (chooses || !option.count ? capital(option.attribute ?? "lay") : [option.attribute, counted(option.count, "card")].filter(Boolean).join(": "));
    const prompt = picked.length ? "Those cards cannot be laid together." : `Tap ${view.mode === "clan" ? "a card, or several of one clan" : "a card"}.`;
    show(area,
      h("div", { class: "creatures" }, hand.map((name, index) => {
        const picture = hirmuCard(facts.deck, name, view.compare);
        return chooses ? pieceButton(picture, () => pick(index), picked.includes(index), { "data-key": `card ${index}` }) : picture;
      })),
      options.length ? row(options.map((option) => button(words(option), () => play(option.move), { class: "primary" }))) : chooses && note(prompt));
  }

  drawHand();
  const title = view.attribute ? `${nameOf(view.leader)} named ${view.attribute}` : holder === record.seat ? "Your cards" : `${nameOf(holder)} turned up`;
  if (view.to_move === null) return { main: card("Cards won", scoreTable(state, nameOf)) };
  return { main: card(title, area), side: card(`${counted(facts.undealt, "card")} undealt`, scoreTable(state, nameOf)) };
}

export const hirmuGame = () => ({ draw, label: hirmuLabel, piece: (name) => h("span", { class: "creature name" }, name) });
