// The loose tiles and groups of a domino puzzle.

import { pieceButton } from "../../parts/controls.js";
import { button, card, h, note, row } from "../../parts/dom.js";
import { toggled } from "../../parts/values.js";
import { domino } from "./pieces.js";

function groupsArea({ puzzle, progress: { attempt, picked }, enter, select, lit }) {
  const used = attempt.flatMap((group) => group.split(" "));
  const loose = puzzle.request.hand.filter((name) => !used.includes(name));
  const light = (name) => (lit.pieces.includes(name) ? "lit" : "");
  const looseTile = (name) =>
    pieceButton(domino(name), () => select(toggled(picked, name)), picked.includes(name), {
      class: `piece ${light(name)}`,
    });
  const groupedTile = (name) => h("span", { class: `held ${light(name)}` }, domino(name));
  const group = (names, index) =>
    h(
      "div",
      { class: "group" },
      h("div", { class: "pieces" }, names.split(" ").map(groupedTile)),
      button(`Take back group ${index + 1}`, () => enter({ attempt: attempt.filter((other) => other !== names) })),
    );
  const numbers = picked.map((name) => name.split("|"));
  const haveASuit = !picked.length || numbers[0].some((suit) => numbers.every((pair) => pair.includes(suit)));
  const join = () => enter({ attempt: [...attempt, [...picked].sort().join(" ")], picked: [] });
  return {
    board: card(
      null,
      h("div", { class: "pieces large", role: "group", "aria-label": "Loose tiles" }, loose.map(looseTile)),
      row(
        button("Group these", join, { disabled: picked.length < 2 || !haveASuit }),
        note(haveASuit ? "Tiles that you leave loose are singles." : "No one number is on all of these."),
      ),
      h("div", { class: "groups" }, attempt.map(group)),
    ),
  };
}

export const puzzles = {
  "domino-groups": {
    label: "Domino",
    area: groupsArea,
    controls: "Tap the tiles of one group, then Group these. When only singles are left, tap Check.",
  },
};
