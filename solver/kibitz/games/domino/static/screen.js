// Scoring a hand, beside the score sheet.
import { heading, pieceButton, statusBadge } from "../../parts/controls.js";
import { button, card, columns, compactRow, h, note, spread } from "../../parts/dom.js";
import { shareLink } from "../../parts/sheets.js";
import { minus, range, same, toggled } from "../../parts/values.js";
import { gameEntrance } from "../../screens/new-game.js";
import { asked, whenAnswered } from "../../store/server.js";
import { lastKnown, passing, remembered, showProblem } from "../../store/store.js";
import { domino, grouping, TILES } from "./pieces.js";
import { NO_SCORES, scoreSheet, withScore } from "./sheet.js";

const TABS = [
  ["", "Score a hand"],
  ["follow", "Follow a game"],
];
const scoring = (hand) => ["/page/groups", { hand }];

/** A hand goes on the sheet once its own score has come, however soon after a tap it was added. */
function adder(change) {
  const [waiting, setWaiting] = passing("hands to add", []);
  const [first] = waiting;
  if (first) {
    whenAnswered(...scoring(first.hand), ({ value, error }) => {
      setWaiting(waiting.slice(1));
      if (error) showProblem(error.message);
      else
        change((latest) => ({
          ...withScore(latest, first.seat, value.score),
          hand: same(latest.hand, first.hand) ? [] : latest.hand,
        }));
    });
  }
  return (seat, hand) => waiting.some((one) => same(one.hand, hand)) || setWaiting([...waiting, { seat, hand }]);
}

function result({ hand, players, names }, add) {
  if (!hand.length) return card("Best groups", note("They appear here as you tap."));
  const { value, error } = asked(...scoring(hand));
  const best = lastKnown("best groups", value);
  const title = h(
    "h2",
    { role: "status" },
    value ? `Best groups: ${minus(value.score)} points` : `Best groups: ${error?.message ?? "…"}`,
  );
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
  const names = range(1, 4).map((number) => `Player ${number}`);
  const [state, change] = remembered("domino", { hand: [], players: 2, names, scores: NO_SCORES, earlier: [] });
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
  return [top, columns(picker, [result(state, adder(change)), scoreSheet(state, change)])];
}
