// The loose tiles and groups of a domino puzzle.

import { pieceButton } from "/static/parts/controls.js";
import { button, card, h, note, row } from "/static/parts/dom.js";
import { toggled } from "/static/parts/values.js";
import { domino } from "./pieces.js";

export function groupsArea(_table, state, update) {
  const used = state.attempt.flatMap((group) => group.split(" "));
  const loose = state.puzzle.request.hand.filter((name) => !used.includes(name));
  const group = () => update({ attempt: [...state.attempt, state.picked.join(" ")], picked: [] });
  return card(
    null,
    h(
      "div",
      { class: "pieces large", role: "group", "aria-label": "Loose tiles" },
      loose.map((name) =>
        pieceButton(domino(name), () => update({ picked: toggled(state.picked, name) }), state.picked.includes(name)),
      ),
    ),
    row(
      button("Group these", group, { disabled: state.picked.length < 2 }),
      note("Tiles that you leave loose are singles."),
    ),
    h(
      "div",
      { class: "groups" },
      state.attempt.map((names, index) =>
        h(
          "div",
          { class: "group" },
          h(
            "div",
            { class: "pieces" },
            names.split(" ").map((name) => domino(name)),
          ),
          h("span", {}, `Group ${index + 1}`),
        ),
      ),
    ),
  );
}
