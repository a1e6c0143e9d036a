// Every saved game, to open, rename, export or delete; and the whole library, to export or import.
import { spareCards } from "../library/spares.js";
import { exportLibrary, importLibrary, lastTransfer, openAnyFile } from "../library/transfer.js";
import { button, card, compactRow, h, note, row, spread } from "../parts/dom.js";
import { fileButton, otherFileButton } from "../parts/files.js";
import { offer } from "../parts/sheets.js";
import { counted } from "../parts/values.js";
import { exportGame } from "../study/files.js";
import { addressOf, deleteGame, isDraft, library, renameGame, titleOf } from "../study/library.js";
import { findResult, savedResult } from "../study/result.js";
import { lineThrough, ROOT } from "../study/tree.js";

function entry(game) {
  const { id, name, setup, nodes, touched } = game;
  const moves = lineThrough(game, ROOT).filter((at) => nodes[at].entry.move).length;
  const when = new Date(touched).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const remove = () =>
    offer(`Delete “${name}”?`, "This cannot be undone.", [
      ["Delete it", () => deleteGame(id)],
      ["Export it first", () => exportGame(game)],
    ]);
  return h(
    "li",
    { class: "card", "data-key": id },
    h("input", {
      class: "title",
      value: name,
      maxlength: 80,
      "aria-label": "Name of the game",
      onchange: ({ target }) => renameGame(id, target.value),
    }),
    note(
      [
        titleOf(setup),
        counted(setup.players, "player"),
        isDraft(game) ? "being set up" : counted(moves, "move"),
        when,
      ].join(" · "),
    ),
    savedResult(game)?.words && h("p", {}, savedResult(game).words),
    compactRow(
      h("a", { class: "button primary", href: addressOf(id) }, "Open"),
      button("Rename", ({ target }) => target.closest("li").querySelector("input").select()),
      button("Export", () => exportGame(game)),
      button("Delete", remove),
    ),
  );
}

function transferCard() {
  const [outcome] = lastTransfer();
  return card(
    null,
    note(
      "One file holds all your games, puzzles, best times, score sheets and decks: to keep, or to take to another browser or phone.",
    ),
    row(button("Export the library", exportLibrary), otherFileButton("Import a library", importLibrary)),
    outcome && h("p", { role: "status" }, outcome),
  );
}

export function libraryScreen() {
  const unknown = library().find((game) => !savedResult(game));
  if (unknown) findResult(unknown);
  const all = [...spareCards(), ...library().map(entry)];
  return [
    spread(h("h1", {}, "Library"), row(fileButton("Open a file", openAnyFile))),
    transferCard(),
    all.length
      ? h("ul", { class: "library" }, all)
      : card(null, note("Every game that you follow or play is kept here.")),
  ];
}
