// The study board: a game's table, and round it the hints or the review, and the moves.

import { adviceFor } from "../parts/advice.js";
import { toggle } from "../parts/controls.js";
import { button, card, columns, h, note, row } from "../parts/dom.js";
import { games } from "../parts/games.js";
import { hintsCard } from "../parts/hints.js";
import { sharePosition } from "../parts/sheets.js";
import { litBy, sentence } from "../parts/words.js";
import { passing, showProblem } from "../store/store.js";
import { lastEntry, latestScores, notices, redo, step, turnBar, undo } from "./controls.js";
import { enterMove, isEnginesTurn, letEngineMove, pendingEntry } from "./entering.js";
import { draftOf, exportGame } from "./files.js";
import { formAddress, gameById, startGame } from "./library.js";
import { movesCard } from "./moves.js";
import { practiceScreen, startPractice } from "./practice.js";
import { review } from "./review.js";
import { setUpScreen } from "./set-up.js";
import { studyOf } from "./study.js";
import { drawnTable } from "./table.js";
import { nextOf } from "./tree.js";
import { choicesOf } from "./verdicts.js";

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

function moveButtons(study, { move }, isSettling) {
  const disabled = Boolean(study.game.pending) || isSettling;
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
  const { name, lesson } = games.get(study.game.setup.game);
  return row(
    toggle("Hints", study.game.hints && !isReviewing, showHints),
    toggle("Review", isReviewing, setReviewing),
    lesson && h("a", { class: "button", href: `#/learn/${name}` }, "How to play"),
  );
}

function footer({ game, frame, line }) {
  function exportIt() {
    exportGame(game);
    if (line.fault)
      showProblem("the file has the illegal entry too. This page opens it, but the command line will not");
  }
  const { view } = frame;
  const isOn = view && view.to_move !== null;
  const copy = () => startGame(...draftOf(view, game.setup));
  return card(
    game.name,
    row(
      h("a", { class: "button", href: formAddress(game.setup) }, "New game"),
      button("Export", exportIt),
      isOn && button("Link", () => sharePosition(view)),
      isOn && games.get(game.setup.game).editor && button("Edit a copy", copy),
    ),
  );
}

function board(study) {
  const { game, frame, seat, side, table, isCurrent } = study;
  const { choices, isFinished } = choicesOf(game);
  const [isAskedFor, setReviewing] = passing(`reviewing ${game.id} ${isFinished}`);
  const isReviewing = isAskedFor ?? isFinished;
  const isOurs = frame.view?.to_move === seat;
  const isHinting = !game.mending && (side || (game.hints && !isReviewing));
  const advice = isHinting && isOurs && isCurrent && adviceFor(frame.view, frame.history);
  const reviewed =
    isReviewing &&
    !side &&
    !game.mending &&
    review(study, choices, { isAskedFor, onpractise: (ids) => startPractice(game, ids) });
  const failure = isEnginesTurn(study) && !game.pending && letEngineMove(study);

  const play = (move) => enterMove(study, move);
  const weighs = Boolean(advice) && frame.options.length > 1;
  const drawn = drawnTable(study, {
    canMove: isCurrent && !game.pending && (isOurs || game.setup.companion),
    pick: weighs ? advice.weigh : ({ move }) => play(move),
    marks: (advice || reviewed)?.marks,
    lit:
      (advice || reviewed)?.lit ?? litBy(latestScores(study).flatMap((events) => events.flatMap(({ words }) => words))),
    ...{ play, weighs },
  });
  const hints =
    advice &&
    hintsCard(advice, table, {
      actions: (option) => moveButtons(study, option, advice.isSettling),
      extra: drawn.extra,
    });
  return columns(
    [turnBar(study), lastEntry(study), notices(study), failure && note(sentence(failure.message)), drawn.main],
    [
      hints,
      reviewed?.cards,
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
    study.frame && h("div", { class: "study" }, board(study)),
    asking,
  ];
}
