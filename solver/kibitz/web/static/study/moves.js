// The list of a line's entries, with the lines that branch from it.
import { button, h, row, spread, still } from "../parts/dom.js";
import { capital } from "../parts/values.js";
import { story } from "../parts/words.js";
import { entryName } from "./mending.js";
import { goTo, toldLine } from "./study.js";
import { pathTo } from "./tree.js";
import { SIGNS, verdictOn } from "./verdicts.js";

/** With `briefly`, only the move itself, where the table shows the rest. */
export function entryStory({ game, table, telling }, node, briefly = false) {
  const { entry, told } = node;
  if (!entry.move) return `${capital(entryName(game, node))}.`;
  if (told?.events) return story(briefly && told.scene ? told.events.slice(0, 1) : told.events, telling);
  if (!told) return "…";
  return told.parts ? h("span", { class: "move" }, table.label(told.parts)) : "A move that no longer fits.";
}

function branch(study, id) {
  const node = toldLine(study.game, pathTo(study.game, id)).entries.at(-1);
  const label = [h("i", {}, node.side ? "Side line: " : "In the game: "), entryStory(study, node, true)];
  return h(
    "li",
    { class: "branch", "data-key": id },
    button(label, () => goTo(study, id), { "data-key": "go" }),
  );
}

const branches = (study, parent, taken) =>
  study.game.nodes[parent].children.filter((id) => id !== taken).map((id) => branch(study, id));

function entryRow(study, node) {
  const sign = SIGNS[verdictOn(study.game, node)?.mark];
  const label = [
    h("span", { class: "number" }, node.entry.move ? String(node.number) : ""),
    still(h("span", {}), `${node.signature} ${Boolean(node.told)}`, () => entryStory(study, node)),
    sign && h("b", { class: "sign" }, sign),
  ];
  const attributes = { "aria-current": node.id === study.cursor && "step", "data-key": "go" };
  return h(
    "li",
    { class: node.isIllegal ? "illegal" : null, "data-key": node.id },
    button(label, () => goTo(study, node.id), attributes),
  );
}

export function movesCard(study) {
  const { entries } = study.line;
  if (!entries.length) return null;
  const rows = entries.map((node) => [entryRow(study, node), branches(study, node.parent, node.id)]);
  const ends = row(
    button("To the start", () => goTo(study, entries[0].id)),
    button("To the end", () => goTo(study, entries.at(-1).id)),
  );
  return h(
    "section",
    { class: "card", "data-key": "moves" },
    spread(h("h2", {}, "Moves"), ends),
    h("ol", { class: "moves", "data-follows": true }, rows, branches(study, entries.at(-1).id)),
  );
}
