// Setting up a game to follow or to play.
import { remembered } from "../parts/api.js";
import { button, choice, h, range, show } from "../parts/dom.js";
import { games, gamesWith } from "../parts/games.js";
import { runSession } from "../parts/session.js";

const LEVELS = ["beginner", "casual", "club", "expert", "full"];

/** With `game`, the form is for following that game at a real table. */
function setupForm(game) {
  const tables = gamesWith("table");
  const [form, change] = remembered(`setup.${game ?? "play"}`, Object.assign(
    { game: game ?? tables[0].name, players: 2, seat: 0, level: "club" }, ...tables.map(({ setup }) => setup?.defaults)));
  if (!games.has(form.game)) change({ game: tables[0].name });
  const chosen = () => games.get(form.game);
  return (start) => {
    const element = h("div", { class: "stack" });
    function draw() {
      const pick = (label, name, options) => choice(label, options, form[name], (value) => {
        change({ [name]: value });
        change({ players: Math.max(Math.min(form.players, chosen().seats.at(-1)), chosen().seats[0]) });
        change({ seat: Math.min(form.seat, form.players - 1) });
        draw();
      });
      const begin = () => start({
        version: 1, game: form.game, players: form.players, seat: form.seat, level: form.level, companion: Boolean(game),
        ...chosen().setup?.settings(form), seed: Math.floor(Math.random() * 2 ** 31),
      });
      show(element,
        !game && [pick("Game", "game", tables.map(({ name }) => name)), pick("Level", "level", LEVELS)],
        pick("Players", "players", chosen().seats),
        pick("You move", "seat", range(0, form.players - 1).map((seat) => [seat, ["1st", "2nd", "3rd"][seat] ?? `${seat + 1}th`])),
        chosen().setup?.fields(form, pick),
        button("Start", begin, { class: "primary wide" }));
    }
    draw();
    return element;
  };
}

export function followGame(root, context, game) {
  const area = root.appendChild(h("div", { class: "stack" }));
  return runSession(area, context, game ? `follow.${game}` : "play", setupForm(game));
}

export function playScreen(root, context) {
  show(root, h("h1", { class: "unseen" }, "Play against Kibitz"));
  return followGame(root, context, null);
}
