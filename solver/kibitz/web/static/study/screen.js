// The study board: a game's table, and round it the hints or the review, and the moves.
import { toggle } from "../parts/controls.js";
import { button, card, columns, h, note, row } from "../parts/dom.js";
import { games } from "../parts/games.js";
import { adviceFor, hintsCard } from "../parts/hints.js";
import { sharePosition } from "../parts/sheets.js";
import { capital } from "../parts/values.js";
import { passing, showProblem } from "../store/store.js";
import { lastEntry, notices, redo, step, turnBar, undo } from "./controls.js";
import { enterMove, isEnginesTurn, letEngineMove, pendingEntry } from "./entering.js";
import { exportGame, gameById, startGame } from "./library.js";
import { movesCard } from "./moves.js";
import { practiceScreen, startPractice } from "./practice.js";
import { choicesOf, review } from "./review.js";
import { setUpScreen } from "./set-up.js";
import { studyOf } from "./study.js";
import { drawnTable } from "./table.js";
import { nextOf } from "./tree.js";

const KEYS = { ArrowLeft: "Back", ArrowRight: "Forward", Home: "Start", End: "End" };

function obeyKey(study, event) {
  if (event.defaultPrevented || event.altKey || event.target.closest("input, dialog")) return;
  if (event.ctrlKey || event.metaKey) {
    if (event.key.toLowerCase() !== "z") return;
    (event.shiftKey ? redo : undo)(study);
  } else if (KEYS[event.key]) step(study, KEYS[event.key]);
  else return;
  event.preventDefault();
}

function moveButtons(study, { move }) {
  const disabled = Boolean(study.game.pending);
  const next = study.game.nodes[nextOf(study.game, study.cursor)];
  const isTrial = study.side || (next && next.entry.move !== move);
  const enter = (label, side, kind) => button(label, () => enterMove(study, move, { side }), { class: kind, disabled });
  return isTrial ? enter("Try", false, "primary") : [!next && enter("Try", true), enter("Play", false, "primary")];
}

function switches(study, isReviewing, setReviewing) {
  const showHints = (hints) => {
    study.change(() => ({ hints }));
    setReviewing(false);
  };
  return row(toggle("Hints", study.game.hints && !isReviewing, showHints), toggle("Review", isReviewing, setReviewing));
}

function footer({ game, frame, line }) {
  function exportIt() {
    exportGame(game);
    if (line.fault)
      showProblem("the file has the illegal entry too. This page opens it, but the command line will not");
  }
  const { view } = frame;
  const isOn = view && view.to_move !== null;
  const copy = () => startGame({ ...game.setup, companion: true, games: 1 }, { setUp: { position: view } });
  return card(
    game.name,
    row(
      h("a", { class: "button", href: game.setup.companion ? `#/${game.setup.game}/new` : "#/play/new" }, "New game"),
      button("Export", exportIt),
      isOn && button("Link", () => sharePosition(view)),
      isOn && games.get(game.setup.game).editor && button("Edit a copy", copy),
    ),
  );
}

function board(study) {
  const { game, frame, seat, side, table, isCurrent } = study;
  const { choices, isFinished } = choicesOf(game);
  const [isReviewing, setReviewing] = passing(`reviewing ${game.id} ${isFinished}`, isFinished);
  const isOurs = frame.view?.to_move === seat;
  const isHinting = !game.mending && (side || (game.hints && !isReviewing));
  const advice = isHinting && isOurs && isCurrent && adviceFor(frame.view, frame.history);
  const reviewed = isReviewing && !side && !game.mending && review(study, choices, (ids) => startPractice(game, ids));
  const failure = isEnginesTurn(study) && !game.pending && letEngineMove(study);

  const play = (move) => enterMove(study, move);
  const weighs = Boolean(advice) && frame.options.length > 1;
  const drawn = drawnTable(study, {
    canMove: isCurrent && !game.pending && (isOurs || game.setup.companion),
    pick: weighs ? advice.weigh : ({ move }) => play(move),
    marks: advice?.marks ?? reviewed?.marks,
    ...{ play, weighs },
  });
  const hints =
    advice && hintsCard(advice, table, { actions: (option) => moveButtons(study, option), extra: drawn.extra });
  return columns(
    [turnBar(study), lastEntry(study), notices(study), failure && note(`${capital(failure.message)}.`), drawn.main],
    [
      hints,
      reviewed?.card,
      frame.view && switches(study, isReviewing, setReviewing),
      drawn.side,
      movesCard(study),
      footer(study),
    ],
  );
}

export function gameScreen({ tab: id, onkey }) {
  const game = gameById(id);
  if (!games.get(game?.setup.game)?.table) {
    return card(
      "No such game",
      note("This browser's library does not hold it."),
      h("a", { href: "#/library" }, "To the library"),
    );
  }
  if (game.setUp) return setUpScreen(game);
  if (game.practice) return practiceScreen(game);
  const study = studyOf(game);
  if (study.error)
    return card(
      game.name,
      note(`It cannot be opened: ${study.error.message}.`),
      row(button("Export", () => exportGame(game))),
    );
  onkey((event) => obeyKey(study, event));
  const asking = pendingEntry(study);
  const isWaiting = (!study.isCurrent && !study.line.fault) || Boolean(game.pending && !asking);
  return [
    h("h1", { class: "unseen" }, game.name),
    h("div", { class: "waiting", role: "progressbar", "aria-label": "Waiting for the engine", hidden: !isWaiting }),
    study.frame && board(study),
    asking,
  ];
}
