import { button, card, h, note, row } from "../../parts/dom.js";

const label = ({ move }) => `Show ${move}`;

function draw({ view, options }, { nameOf, pick }) {
  const offer = (option) => button(label(option), () => pick(option));
  const points = (player, seat) => note(`${nameOf(seat)}: ${player.points}`);
  return {
    main: card(`Shown: ${view.shown.join(" ") || "nothing"}`, row(options.map(offer))),
    side: card("Points", view.players.map(points)),
  };
}

export default { table: { draw, label, piece: (name) => h("b", {}, name) } };
