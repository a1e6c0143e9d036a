// A game as a file: its record with the side lines, or the position that is being set up.
import { download } from "../parts/files.js";
import { games } from "../parts/games.js";
import { request } from "../store/server.js";
import { warningAt } from "../store/store.js";
import { isDraft, startGame } from "./library.js";
import { wholeRecordOf } from "./tree.js";

export const exportGame = (game) => download(game.name, isDraft(game) ? game.setUp.position : wholeRecordOf(game));

/** For setting up a copy of a position. */
export function draftOf(position, setup) {
  const options = { ...games.get(position.game).editor.optionsOf?.(position), ...setup.options };
  const table = { game: position.game, players: position.players.length, companion: true, games: 1 };
  return [{ ...setup, ...table, options }, { setUp: { position } }];
}

/** A position that has all the fields of a blank one, and so can be set up further even if no game could hold it. */
function draftIn(text) {
  try {
    const position = JSON.parse(text);
    const lists = [...position.players.keys()].filter((seat) => Array.isArray(position.players[seat].hand));
    const seat = lists.find((one) => position.players[one].hand.length) ?? lists[0] ?? -1;
    const draft = draftOf(position, { seat });
    const { editor, seats } = games.get(position.game);
    const blank = editor.blank(draft[0]);
    const isLike = (given, model) => Object.keys(model).every((field) => field in given);
    const isWhole = isLike(position, blank) && position.players.every((one, at) => isLike(one, blank.players[at]));
    if (seat < 0 || !isWhole || !seats.includes(position.players.length)) return null;
    return { draft, isUnfinished: Boolean(editor.missing(position, seat)) };
  } catch {
    return null; // It is some other file, and the engine says what is wrong with it.
  }
}

export async function openFile({ name: fileName, content, text }) {
  const name = fileName.replace(/\.[^.]*$/, "") || fileName;
  const { draft: [setup, fields] = [], isUnfinished } = draftIn(text) ?? {};
  const setUpFurther = () => startGame(setup, { ...fields, name });
  if (isUnfinished) return setUpFurther();
  try {
    const { record, legal, warnings } = await request("/page/open", { content }, `“${fileName}”`);
    startGame(record, { name, cursor: legal });
    if (warnings) warningAt(location.hash)[1](`“${fileName}”, ${warnings.join("; ")}`);
  } catch (error) {
    if (!setup || !error.words) throw error;
    setUpFurther();
  }
}
