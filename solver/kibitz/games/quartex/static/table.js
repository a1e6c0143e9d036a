// How a Quartex game is shown.
import { api, guarded } from "/static/parts/api.js";
import { button, card, counted, h, note, row, show } from "/static/parts/dom.js";
import { chance } from "/static/parts/hints.js";
import { createBoard } from "./board.js";
import { filterFor } from "./filter.js";
import { chips, chipWorth, mention, tile } from "./pieces.js";

const STUCK = { swap: "Stuck: drew a new hand", out: "Stuck and out" };

const label = ({ face, x, y }) => [tile(face), h("span", {}, `${x},${y}`.replaceAll("-", "−"))];

function scoreTable({ view, facts }, nameOf) {
  const rows = view.players.map((player, seat) => h("tr", {},
    h("th", { scope: "row" }, nameOf(seat), player.out && " (out)"), h("td", {}, chips(player.chips)),
    h("td", {}, String(player.hand.length ?? player.hand)), h("td", {}, h("b", {}, String(facts.scores[seat])))));
  return h("table", {}, h("thead", {}, h("tr", {}, ["Player", "Chips", "Tiles", "Score"].map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, rows));
}

export function quartexGame(visit) {
  const board = createBoard(visit);
  const unseen = h("details", { class: "card" });

  function draw(state, { nameOf, signal, canMove, play }) {
    const { view, facts, record } = state;
    const hand = view.players[record.seat].hand;
    const options = canMove ? facts.options : [];
    const planNote = h("div", { role: "status" });
    let planning = false;
    let markHint = () => board.mark([]);

    const togglePlan = guarded(async ({ currentTarget }) => {
      planning = !planning;
      currentTarget.setAttribute("aria-pressed", String(planning));
      show(planNote);
      if (!planning) return markHint();
      const plan = await api("plan", { position: view }, signal);
      if (!planning) return undefined;
      const proven = plan.status === "optimal";
      board.mark(plan.moves.map((move, index) => ({ move, label: String(index + 1), proven })));
      return show(planNote, note(`If nobody else moved, these would bring you to ${plan.score} (${proven ? "proven best" : "the best found"}).`),
        h("span", { class: "unseen" }, plan.moves.join(", ")));
    });

    board.draw({ laid: view.board, fresh: view.board.slice(-1), options: options.filter((option) => option.tile), onmove: play });
    board.mark([]);
    show(unseen, h("summary", {}, `${counted(facts.unseen.length, "unseen tile")}, ${facts.bag} in the bag`),
      h("div", { class: "pieces small" }, facts.unseen.map(tile)));
    return {
      main: [board.element, h("div", { class: "heading" },
        h("div", { class: "pieces", role: "group", "aria-label": "Your hand" }, Array.isArray(hand) && hand.map(tile)),
        row(view.to_move === record.seat && button("Plan", togglePlan, { "aria-pressed": "false" }),
          record.companion && options.filter((option) => !option.tile).map(({ move }) => button(STUCK[move], () => play(move))))), planNote],
      side: [card(null, h("div", { class: "heading" }, h("h2", {}, "A chip is worth"), chipWorth(facts.worth)), scoreTable(state, nameOf)), unseen],
      onshow(hint, chosen) {
        markHint = () => board.mark([{ move: chosen.move, label: chance(hint, chosen.win), proven: hint.status === "proven" }]);
        if (!planning) markHint();
      },
    };
  }

  return { draw, label, mention, filterFor, piece: (name) => (/\d/.test(name) ? h("span", { class: "hand-size" }, name) : tile(name)) };
}
