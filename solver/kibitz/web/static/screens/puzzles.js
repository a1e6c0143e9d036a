// Solving puzzles, with hints a step at a time.
import { api, clearProblem, dropQuery, guarded, latestOnly, naming, page, remembered } from "../parts/api.js";
import { button, capital, choice, columns, h, note, row, shareLink, show } from "../parts/dom.js";
import { gamesWith } from "../parts/games.js";
import { sentence } from "../parts/words.js";

export async function puzzleScreen(root, { query, signal }) {
  const kinds = gamesWith("puzzles").flatMap(({ puzzles }) => {
    const area = puzzles.area(signal);
    return Object.entries(puzzles.kinds).map(([name, label]) => ({ name, label, area, mention: puzzles.mention }));
  });
  const [state, change] = remembered("puzzles", { kind: kinds[0].name, grade: "easy", puzzle: null, attempt: [], picked: [], hints: 0, verdict: null });
  const [task, area, help, chooser] = ["div", "div", "section", "section"].map((tag) => h(tag, { class: tag === "div" ? "stack" : "card" }));
  const nextSignal = latestOnly(signal);
  const update = (changes) => { clearProblem(); change({ verdict: null, ...changes }); return draw(); };

  const open = guarded(async (request) => {
    const puzzle = await naming("puzzle_id" in request && (() => "puzzle ID"), api("puzzle", request, signal));
    await update(puzzle.puzzle_id === state.puzzle?.puzzle_id ? {} : { puzzle, attempt: [], picked: [], hints: 0 });
  });
  // What is saved says only that a verdict was asked for. Its words come from the server.
  const check = () => update({ verdict: true });

  let latest = {};
  async function tableFor(request) {
    const [key, working] = [JSON.stringify(request), nextSignal()];
    if (latest.key !== key) latest = { key, table: await page("puzzle", request, working) };
    return latest.table;
  }

  function drawChooser() {
    const pick = (name) => (value) => { change({ [name]: value }); drawChooser(); };
    const byId = h("input", { "aria-label": "Puzzle ID", placeholder: "Or type an ID from a book", onchange: () => open({ puzzle_id: byId.value }) });
    show(chooser, h("h2", {}, "Another puzzle"), choice("Kind", kinds.map(({ name, label }) => [name, label]), state.kind, pick("kind")), choice("Grade", ["easy", "medium", "hard"], state.grade, pick("grade")),
      row(button("New puzzle", () => open({ kind: state.kind, grade: state.grade, seed: Math.floor(Math.random() * 2 ** 31) }), { class: "primary" }),
        button("Puzzle of the day", () => open({ day: "today" }))), byId);
  }

  const draw = guarded(async () => {
    const { puzzle, attempt, hints } = state;
    const kind = kinds.find(({ name }) => name === puzzle.kind);
    const table = await tableFor({ puzzle_id: puzzle.puzzle_id, attempt, hints, check: Boolean(state.verdict) });
    const { steps, verdict } = table;
    show(task, h("div", {}, h("h1", {}, `${capital(puzzle.grade)} ${kind.label.toLowerCase()} puzzle`), note(puzzle.task)));
    show(area, kind.area(table, state, update));
    show(help,
      row(button("Check", check, { class: "primary", disabled: !attempt.length }),
        button("Undo", () => update({ attempt: attempt.slice(0, -1) }), { disabled: !attempt.length }),
        button("Hint", () => update({ hints: hints + 1 }), { disabled: hints >= puzzle.steps.length }),
        button("Link", () => shareLink(`puzzles?id=${puzzle.puzzle_id}`))),
      verdict && h("p", { class: "ruling" }, verdict.correct ? "✓ Solved!" : ["✗ ", sentence(verdict.why, kind.mention), "."]),
      hints > 0 && h("ol", { class: "steps" }, steps.map((step) => h("li", {}, h("b", {}, `${capital(step.deduction)}. `), sentence(step.words, kind.mention)))),
      h("details", {}, h("summary", {}, "The rules"), note(puzzle.rules)));
  });

  help.setAttribute("aria-live", "polite");
  show(root, columns([task, area], [help, chooser]));
  show(task, h("h1", {}, "Puzzles"));
  drawChooser();
  const linked = query.get("id");
  dropQuery();
  if (state.puzzle) await draw();
  if (linked || !state.puzzle) await open(linked ? { puzzle_id: linked } : { day: "today" });
}
