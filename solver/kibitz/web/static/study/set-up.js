// Setting up a position, to join a game that is under way or to mend its start. The draft is saved at every tap.
import { choice } from "../parts/controls.js";
import { button, card, columns, h, row, spread } from "../parts/dom.js";
import { games } from "../parts/games.js";
import { capital, range } from "../parts/values.js";
import { phrase, placeWords } from "../parts/words.js";
import { asked } from "../store/server.js";
import { lastKnown } from "../store/store.js";
import { edited } from "./edits.js";
import { changeGame } from "./library.js";
import { namer } from "./study.js";
import { add, ROOT, replace } from "./tree.js";

function finish(game, start) {
  changeGame(game.id, (latest) => {
    if (!latest.setUp) return {};
    const { replaces } = latest.setUp;
    const reshape = (tree) => (tree.nodes[replaces] ? replace(tree, replaces, { start }) : add(tree, ROOT, { start }));
    return { ...edited(latest, reshape, { joins: !replaces }), setUp: null };
  });
}

export function setUpScreen(game) {
  const { seat, players } = game.setup;
  const { position, replaces } = game.setUp;
  const { editor, table, title } = games.get(game.setup.game);
  const nameOf = namer(seat);
  const answer = asked("/page/set-up", { position });
  const missing = editor.missing(position, seat);
  const refusal = lastKnown(`set-up ${game.id}`, (answer.value || answer.error) && answer)?.error;
  // Until the hand is entered, what is wrong with the hands and the turn is no news.
  const isExpected = missing && refusal?.place?.some((step) => ["to_move", "hand", "pile"].includes(step));
  const error = !isExpected && refusal;
  const places = error
    ? [error.place ?? [], ...(error.words ?? []).flatMap((word) => (word.place ? [word.place] : []))]
    : [];
  const isWrong = (...path) => places.some((place) => path.every((step, index) => place[index] === step));

  const change = (edit) =>
    changeGame(game.id, ({ setUp }) => {
      if (!setUp) return {};
      const draft = structuredClone(setUp.position);
      edit(draft);
      return { setUp: { ...setUp, position: draft } };
    });
  const setMover = (mover) => change((draft) => (editor.setMover ?? Object.assign)(draft, { to_move: mover }));

  const drawn = editor.draw(position, { change, seat, nameOf, isWrong, scope: game.id });
  const verdict = error
    ? h(
        "p",
        { class: "fault", role: "status" },
        h("b", {}, `${capital(placeWords(error.place ?? [], seat))}: `),
        phrase(error.words ?? [error.message], table),
        ".",
      )
    : h("p", { role: "status" }, missing ?? "This position is possible.");
  const done = button(replaces ? "Save" : "Start", () => finish(game, answer.value.position), {
    class: "primary",
    disabled: !answer.value || Boolean(missing),
  });
  const cancel = replaces && button("Cancel", () => changeGame(game.id, () => ({ setUp: null })));
  const movers = range(0, players - 1).map((other) => [other, nameOf(other)]);
  return [
    columns(
      [spread(h("h1", {}, `Set up a game of ${title}`), cancel), drawn.main],
      [card(null, choice("Who is to move?", movers, position.to_move, setMover), drawn.side)],
    ),
    h("div", { class: `pinned-bar ${error ? "wrong" : ""}` }, verdict, row(done)),
  ];
}
