// The whole library as one file. A file is checked whole before any of it is kept, and what is here is never lost.
import { download } from "../parts/files.js";
import { counted, groupBy, inWords } from "../parts/values.js";
import { dayOf } from "../puzzles/progress.js";
import { passing } from "../store/store.js";
import { openFile } from "../study/files.js";
import { savedGames } from "./games.js";
import { savedBestTimes, savedPuzzles } from "./puzzles.js";
import { check, listOf } from "./shapes.js";
import { savedByGames } from "./spares.js";

const VERSION = 1;
const IS_LIBRARY = /"kibitz"\s*:\s*"library"/;
const OUTCOMES = {
  added: (things) => `Added ${things}.`,
  spare: (things) => `Set ${things} aside below, since you have your own in use.`,
  updated: (things) => `Brought ${things} up to date.`,
  differing: (things) => `Kept your own work on ${things}, where the file's differs.`,
};

const shelves = () => [savedGames, savedPuzzles, savedBestTimes, ...savedByGames()];

export const hasAnythingToLose = () => shelves().some((shelf) => shelf.all().length > 0);

/** What the last export or import did. It is shown until the Library is left. */
export const lastTransfer = () => passing("last transfer");
addEventListener("hashchange", () => location.hash === "#/library" || lastTransfer()[1](null));

function countsOf(items) {
  const byNoun = groupBy(items, ({ noun }) => noun);
  return inWords([...byNoun].map(([noun, ofNoun]) => counted(ofNoun.length, noun)));
}

export function exportLibrary() {
  const lists = Object.fromEntries(shelves().map((shelf) => [shelf.name, shelf.all()]));
  const name = `Kibitz library ${dayOf(Date.now())}`;
  download(name, { kibitz: "library", version: VERSION, ...lists });
  const held = countsOf(shelves().flatMap((shelf) => lists[shelf.name].map(() => shelf)));
  lastTransfer()[1](`“${name}.json” holds ${held || "nothing yet"}.`);
}

function listsIn(text) {
  if (!IS_LIBRARY.test(text))
    throw new Error(
      "it is not a Kibitz library. For a single game, use “Open a file”; a deck is uploaded on its game's screen",
    );
  let file;
  try {
    file = JSON.parse(text);
  } catch (error) {
    throw new Error(["it is cut short or damaged", ...(error.message.match(/line \d+/) ?? [])].join(", at "));
  }
  const { kibitz: _, version, ...lists } = file;
  if (version > VERSION) throw new Error(`it is of version ${version}, which needs a newer Kibitz`);
  if (version !== VERSION) throw new Error(`version: should be ${VERSION}`);
  const shapes = Object.fromEntries(shelves().map(({ name, shape }) => [name, listOf(shape)]));
  for (const [name, items] of Object.entries(lists)) {
    if (!Object.hasOwn(shapes, name)) throw new Error(`${name}: is not one of ${Object.keys(shapes).join(", ")}`);
    check(shapes[name], items, name);
  }
  return lists;
}

function summary(merged) {
  const told = Object.entries(OUTCOMES).flatMap(([outcome, sentence]) => {
    const things = countsOf(merged.filter((item) => item.outcome === outcome));
    return things ? [sentence(things)] : [];
  });
  return told.join(" ") || "Nothing was added: all that the file holds is here already.";
}

export function importLibrary({ name, text }) {
  let lists;
  lastTransfer()[1](null);
  try {
    lists = listsIn(text);
  } catch (error) {
    throw new Error(`“${name}” was not imported: ${error.message}`);
  }
  const merged = shelves().flatMap(({ name, noun, merge }) =>
    (lists[name] ?? []).map((item) => ({ noun, outcome: merge(item) })),
  );
  lastTransfer()[1](summary(merged));
  location.hash = "#/library";
}

/** A record, a position or a library. */
export const openAnyFile = (file) => (IS_LIBRARY.test(file.text) ? importLibrary : openFile)(file);
