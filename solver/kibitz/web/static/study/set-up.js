// Setting up a position, to join a game that is under way or to mend its start. The draft is saved at every tap.
import { choice, seatChoices } from "../parts/controls.js";
import { button, card, columns, h, row, spread } from "../parts/dom.js";
import { games } from "../parts/games.js";
import { offer } from "../parts/sheets.js";
import { capital, range, same } from "../parts/values.js";
import { phrase, placeWords } from "../parts/words.js";
import { asked } from "../store/server.js";
import { lastKnown } from "../store/store.js";
import { edited } from "./edits.js";
import { changeGame, deleteGame, formAddress } from "./library.js";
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

function cancel(game, editor) {
  const { position, replaces } = game.setUp;
  if (replaces) return changeGame(game.id, () => ({ setUp: null }));
  const leave = () => location.assign(formAddress(game.setup));
  function discard() {
    deleteGame(game.id);
    location.replace(formAddress(game.setup));
  }
  if (same(position, editor.blank(game.setup))) return discard();
  return offer("Leave this set-up?", null, [
    ["Keep it in the library", leave],
    ["Discard it", discard],
  ]);
}

/** What was entered stays. The owner's part moves to the new seat, and the rivals keep their order. */
function resettled({ setup: before, setUp: { position } }, changes, editor) {
  const setup = { ...before, ...changes };
  setup.seat = Math.min(setup.seat, setup.players - 1);
  const blank = editor.blank(setup);
  const rivals = range(0, before.players - 1).filter((seat) => seat !== before.seat);
  const earlier = blank.players.map((_, seat) => (seat === setup.seat ? before.seat : rivals.shift()));
  const mover = earlier.indexOf(position.to_move);
  const players = earlier.map((was, seat) => position.players[was] ?? blank.players[seat]);
  const draft = structuredClone({ ...position, players, to_move: mover < 0 ? setup.seat : mover });
  return { setup, setUp: { position: editor.refit?.(draft, blank, setup) ?? draft } };
}

function settings(game, editor) {
  const { setup } = game;
  const resettle = (changes) =>
    changeGame(game.id, (latest) => (latest.setUp ? resettled(latest, changes, editor) : {}));
  const options = { ...editor.optionsOf?.(game.setUp.position), ...setup.options };
  const pick = (label, name, values) =>
    choice(label, values, options[name], (value) => resettle({ options: { ...setup.options, [name]: value } }));
  return h(
    "details",
    { class: "card" },
    h("summary", {}, "Change the players, your seat or the rules"),
    h(
      "div",
      { class: "stack" },
      seatChoices(games.get(setup.game).seats, setup, resettle),
      editor.rules?.(setup.options, pick),
    ),
  );
}

export function setUpScreen(game) {
  const { seat, players, options } = game.setup;
  const { position, replaces } = game.setUp;
  const { editor, table, title } = games.get(game.setup.game);
  const nameOf = namer(seat);
  const answer = asked("/page/set-up", { position, options });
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
        phrase(error.words ?? [error.message], { ...table, owner: seat }),
        ".",
      )
    : h("p", { role: "status" }, missing ?? "This position is possible.");
  const done = button(replaces ? "Save" : "Start", () => finish(game, answer.value.position), {
    class: "primary",
    disabled: !answer.value || Boolean(missing),
  });
  const movers = range(0, players - 1).map((other) => [other, nameOf(other)]);
  const top = spread(
    h("h1", {}, `Set up ${title}`),
    button("Cancel", () => cancel(game, editor)),
  );
  return [
    columns(
      [top, drawn.main],
      [
        card(null, choice("Who is to move?", movers, position.to_move, setMover), drawn.side),
        !replaces && settings(game, editor),
      ],
    ),
    h("div", { class: `pinned-bar ${error ? "wrong" : ""}` }, verdict, row(done)),
  ];
}
