// Scoring a hand, beside the score sheet.
import { heading, pieceButton, statusBadge } from "../../parts/controls.js";
import { button, card, columns, compactRow, h, note, spread } from "../../parts/dom.js";
import { shareLink } from "../../parts/sheets.js";
import { minus, range, same, toggled } from "../../parts/values.js";
import { gameEntrance } from "../../screens/new-game.js";
import { asked, whenAnswered } from "../../store/server.js";
import { lastKnown, showProblem } from "../../store/store.js";
import { domino, grouping, TILES } from "./pieces.js";
import { dominoState, scoreSheet, withAdded } from "./sheet.js";

const TABS = [
  ["", "Score a hand"],
  ["follow", "Follow a game"],
];
const scoring = (hand) => ["/page/groups", { hand }];

/** A hand goes on the sheet once its own score has come, however soon after a tap it was added. */
function adder({ adding }, change) {
  const [first] = adding;
  if (first) {
    whenAnswered(...scoring(first.hand), ({ value, error }) => {
      if (error?.retry) return; // The hand waits for another try.
      if (error) showProblem(error.message);
      change((latest) => {
        if (!same(latest.adding[0], first)) return {}; // Another tab has added it.
        const hand = same(latest.hand, first.hand) ? [] : latest.hand;
        return {
          adding: latest.adding.slice(1),
          ...(value && { ...withAdded(latest, first.seat, value.score), hand }),
        };
      });
    });
  }
  return (seat, hand) =>
    change(({ adding }) => (adding.some((one) => same(one.hand, hand)) ? {} : { adding: [...adding, { seat, hand }] }));
}

const scoreTitle = (score) =>
  Math.abs(score) === 1 ? `Best groups: ${minus(score)} point` : `Best groups: ${minus(score)} points`;

function result({ hand, players, names }, add) {
  if (!hand.length) return card("Best groups", note("They appear here as you tap."));
  const { value, error } = asked(...scoring(hand));
  const best = lastKnown("best groups", value);
  const title = h("h2", { role: "status" }, value ? scoreTitle(value.score) : `Best groups: ${error?.message ?? "…"}`);
  return card(
    null,
    spread(title, value?.status === "optimal" && statusBadge("proven")),
    compactRow(
      range(0, players - 1).map((seat) => button(`Add for ${names[seat]}`, () => add(seat, hand))),
      button("Link", () => shareLink(`domino?hand=${hand.map((name) => name.replace("|", "")).join("-")}`)),
    ),
    best && h("div", { class: value ? "current" : "stale" }, grouping(best)),
  );
}

export function dominoScreen(context) {
  const { tab, query, redirect } = context;
  const top = heading("Domino rummy", "domino", TABS, tab && "follow");
  if (tab) return [top, gameEntrance(context, "domino")];
  const [state, change] = dominoState();
  if (query.has("hand")) {
    const linked = query
      .get("hand")
      .split("-")
      .map((pair) => [...pair].join("|"));
    change({ hand: TILES.filter((name) => linked.includes(name)) });
    redirect("#/domino");
  }
  const tileButton = (name) =>
    pieceButton(domino(name), () => change(({ hand }) => ({ hand: toggled(hand, name) })), state.hand.includes(name));
  const picker = card(
    null,
    spread(
      h("h2", {}, "Tap the tiles in the hand"),
      button("Clear", () => change({ hand: [] }), { disabled: !state.hand.length }),
    ),
    h("div", { class: "set" }, TILES.map(tileButton)),
  );
  return [top, columns(picker, [result(state, adder(state, change)), scoreSheet(state, change)])];
}
