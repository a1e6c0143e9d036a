// Scoring a hand, with a score sheet for the match.
import { api, dropQuery, guarded, latestOnly, remembered } from "/static/parts/api.js";
import { button, card, choice, columns, h, heading, note, range, row, say, shareLink, show, toggled } from "/static/parts/dom.js";
import { pieceButton } from "/static/parts/pieces.js";
import { followGame } from "/static/screens/tables.js";
import { domino, grouping } from "./pieces.js";

const TILES = range(0, 6).flatMap((low) => range(low, 6).map((high) => `${low}|${high}`));
const TABS = [["", "Score a hand"], ["follow", "Follow a game"]];

function scoreSheet(state, change, redraw) {
  const seats = range(0, state.players - 1);
  const rounds = Math.max(...seats.map((seat) => state.scores[seat].length));
  const rename = (seat) => (event) => change({ names: state.names.with(seat, event.target.value) });
  const line = (label, cell) => h("tr", {}, h("th", { scope: "row" }, label), seats.map((seat) => h("td", {}, cell(seat))));
  const update = (changes) => { change(changes); redraw(); };
  return card("Score sheet",
    choice("Players", range(2, 4), state.players, (players) => update({ players })),
    h("table", { class: "sheet" },
      h("thead", {}, h("tr", {}, h("td", {}), seats.map((seat) => h("th", { scope: "col" },
        h("input", { value: state.names[seat], maxlength: 20, "aria-label": `Name of player ${seat + 1}`, oninput: rename(seat), onchange: () => setTimeout(redraw) }))))),
      h("tbody", {}, range(1, rounds).map((round) => line(String(round), (seat) => String(state.scores[seat][round - 1] ?? "")))),
      h("tfoot", {}, line("Total", (seat) => h("b", {}, String(state.scores[seat].reduce((sum, score) => sum + score, 0)))))),
    row(button("Undo", () => update({ scores: state.earlier.at(-1), earlier: state.earlier.slice(0, -1) }), { disabled: !state.earlier.length }),
      button("New match", () => update({ scores: [[], [], [], []], earlier: [...state.earlier, state.scores] }), { disabled: !rounds })));
}

export function dominoScreen(root, context) {
  show(root, heading("Domino rummy", "domino", TABS, context.tab));
  if (context.tab === "follow") return followGame(root, context, "domino");
  const [state, change] = remembered("domino", {
    hand: [], players: 2, names: range(1, 4).map((number) => `Player ${number}`), scores: [[], [], [], []], earlier: [],
  });
  const [picker, result, sheetArea] = [h("section", { class: "card" }), h("section", { class: "card" }), h("div", {})];
  const nextSignal = latestOnly(context.signal);
  const drawSheet = () => show(sheetArea, scoreSheet(state, change, () => { drawSheet(); drawResult(); }));

  function setHand(hand) {
    change({ hand });
    show(picker, h("div", { class: "heading" }, h("h2", {}, "Tap the tiles in the hand"), button("Clear", () => setHand([]), { disabled: !hand.length })),
      h("div", { class: "set" }, TILES.map((name) => pieceButton(domino(name), () => setHand(toggled(hand, name)), hand.includes(name)))));
    return drawResult();
  }

  const drawResult = guarded(async () => {
    const signal = nextSignal();
    if (!state.hand.length) return show(result, h("h2", {}, "Best groups"), note("They appear here as you tap."));
    const best = await api("score", { game: "domino", hand: state.hand }, signal);
    const enter = (seat) => {
      change({ scores: state.scores.with(seat, [...state.scores[seat], best.score]), earlier: [...state.earlier, state.scores].slice(-50) });
      drawSheet();
      setHand([]);
    };
    say(`The hand scores ${best.score}.`);
    return show(result,
      h("div", { class: "heading" }, h("h2", {}, `Best groups: ${best.score} points`), best.status === "optimal" && h("span", { class: "status proven" }, "✓ Proven")),
      grouping(best),
      row(range(0, state.players - 1).map((seat) => button(`Add for ${state.names[seat]}`, () => enter(seat))),
        button("Link", () => shareLink(`domino?hand=${state.hand.map((name) => name.replace("|", "")).join("-")}`))));
  });

  const linked = context.query.get("hand")?.split("-").map((pair) => [...pair].join("|"));
  dropQuery();
  root.append(columns(picker, [result, sheetArea]));
  drawSheet();
  return setHand(linked ? TILES.filter((name) => linked.includes(name)) : state.hand);
}
