// The way into a game that is followed or played: its latest one, a link's position, or the form for a new one.
import { openAnyFile } from "../library/transfer.js";
import { choice, seatChoices } from "../parts/controls.js";
import { button, card, h, note, row } from "../parts/dom.js";
import { fileButton } from "../parts/files.js";
import { games, gamesWith } from "../parts/games.js";
import { anySeed } from "../parts/values.js";
import { refusalOf, whenAnswered } from "../store/server.js";
import { remembered, showProblem, warningAt } from "../store/store.js";
import { addGame, addressOf, formAddress, isDraft, library, startGame } from "../study/library.js";
import { ROOT } from "../study/tree.js";

const LEVELS = ["beginner", "casual", "club", "expert", "full"];

export const offerToPlay = (game) => remembered("setup.play")[1]({ game });

/** With `followed`, the form is for following that game at a real table. */
function form(followed) {
  const tables = gamesWith("table");
  const usual = { game: followed ?? tables[0].name, players: 2, seat: 0, level: "club" };
  const [stored, change] = remembered(
    `setup.${followed ?? "play"}`,
    Object.assign(usual, ...tables.map(({ setup }) => setup?.defaults)),
  );
  const { name, seats, setup, editor } = games.get(stored.game) ?? tables[0];
  const players = Math.max(Math.min(stored.players, seats.at(-1)), seats[0]);
  const chosen = { ...stored, game: name, players, seat: Math.min(stored.seat, players - 1) };
  const pick = (label, field, options) => choice(label, options, chosen[field], (value) => change({ [field]: value }));
  const record = () => ({
    ...{
      game: name,
      players,
      options: {},
      games: 1,
      seat: chosen.seat,
      companion: Boolean(followed),
      level: chosen.level,
    },
    ...setup?.settings(chosen),
    seed: anySeed(),
  });
  function start(fields) {
    history.replaceState(null, "", formAddress(record())); // So that Back comes to the form, and not on to the game.
    startGame(record(), fields);
  }
  const deal = () => start({ pending: { kind: "start", at: ROOT, told: [] } });
  const join = () => start({ setUp: { position: editor.blank(record()) } });
  const draft = library().find((game) => isDraft(game) && game.setup.game === followed);
  return card(
    followed ? "Follow a game at your table" : "Play against Kibitz",
    !followed && [
      pick(
        "Game",
        "game",
        tables.map((game) => game.name),
      ),
      pick("Level", "level", LEVELS),
    ],
    seatChoices(seats, chosen, change),
    setup?.fields(chosen, pick),
    button(followed ? "Start from the deal" : "Start", deal, { class: "primary wide" }),
    followed && editor && button("Join a game under way", join, { class: "wide" }),
    draft && h("a", { class: "button", href: addressOf(draft.id) }, "Go on with your set-up"),
    row(fileButton("Open a file", openAnyFile), h("a", { class: "button", href: "#/library" }, "Your games")),
  );
}

function linked(text, redirect) {
  whenAnswered("/page/open", { text }, ({ value, error }) => {
    redirect(value ? addressOf(addGame(value.record)) : location.hash.split("?")[0].replace(/follow$/, "new"));
    if (error) showProblem(refusalOf("the link", error));
    else if (value.warnings) warningAt(location.hash)[1](`the link, ${value.warnings.join("; ")}`);
  });
  return note("Opening the link…");
}

/** Under the tab `new` it is always the form. */
export function gameEntrance({ tab, query, redirect }, followed) {
  if (query.has("position")) return linked(query.get("position"), redirect);
  const isOfThisKind = ({ setup }) => (followed ? setup.companion && setup.game === followed : !setup.companion);
  const latest = tab !== "new" && library().find((game) => isOfThisKind(game) && !isDraft(game));
  return latest ? redirect(addressOf(latest.id)) : h("div", { class: "narrow" }, form(followed));
}
