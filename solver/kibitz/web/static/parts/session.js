// A game in progress, followed at a real table or played against the engine. Its record is all that is kept.
import { clearProblem, dropQuery, guarded, latestOnly, naming, page, remembered, within } from "./api.js";
import { button, card, columns, fileButton, h, row, say, shareLink, sheet, show } from "./dom.js";
import { games } from "./games.js";
import { showHints } from "./hints.js";
import { pickPieces } from "./picker.js";
import { showReview } from "./review.js";
import { story } from "./words.js";

function saveRecord(record) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(record, null, 1)], { type: "application/json" }));
  h("a", { href, download: `${record.game}.json` }).click();
  URL.revokeObjectURL(href);
}

function headline({ view, totals, shares, record, needs_deal: more }, nameOf) {
  if (view.to_move !== null) {
    if (view.to_move === record.seat) return "Your move";
    return record.companion ? `Enter the move of ${nameOf(view.to_move).toLowerCase()}` : `${nameOf(view.to_move)} is thinking…`;
  }
  if (!totals) return "The game is over";
  const winners = shares.flatMap((share, seat) => (share ? [nameOf(seat)] : []));
  return `${winners.join(" and ")} ${more ? "led" : winners.length > 1 ? "tied" : "won"}, ${totals.join(" to ")}`;
}

/** `setupForm` builds the form for a new game, given a function that starts one from a record's settings. */
export async function runSession(root, { query, signal }, key, setupForm) {
  const [saved, save] = remembered(key, { record: null, pending: null, hints: false });
  const nextSignal = latestOnly(signal);
  const [status, main, side, advice, footer] = ["div", "div", "div", "section", "div"].map((tag) => h(tag, { class: "stack" }));
  const layout = columns([status, main], [advice, side, footer]);
  advice.className = "card";
  let game = null;
  let busy = false;
  const tableFor = (name) => (game?.name === name ? game : { name, ...games.get(name).table(signal) });

  /** Sends a step, asks for any draws that it needs, and shows the result. A reload goes on from `pending`. */
  async function step(request) {
    const working = nextSignal();
    let answer = await page("game", request, working);
    while (answer.needs) {
      save({ pending: request });
      const told = await pickPieces(answer.needs, tableFor(request.record.game), signal);
      if (signal.aborted) return null;
      save({ pending: null });
      if (!told) return saved.record && page("game", { record: saved.record }, working);
      request = { ...request, draws: [...(request.draws ?? []), told] };
      answer = await page("game", request, working);
    }
    save({ record: answer.record, pending: null });
    return answer;
  }

  const send = guarded(async (request, placeOf) => {
    if (busy) return;
    busy = true;
    try {
      const state = await naming(placeOf, step(request));
      if (state) draw(state);
    } finally {
      busy = false;
    }
    if (waitsForEngine) thinking();
  });
  let waitsForEngine = false;
  const thinking = guarded(async () => {
    const state = await page("game", { record: saved.record, engine: true }, nextSignal());
    save({ record: state.record });
    draw(state);
    if (waitsForEngine) thinking();
  });
  const act = (action) => { clearProblem(); return send({ record: saved.record, ...action }); };

  const openRecord = guarded(async (file) => {
    const record = await file.text().then(JSON.parse).catch(() => { throw new Error("that file is not a Kibitz record"); });
    await send({ record }, within(`“${file.name}”`));
  });

  function drawSetup() {
    nextSignal();
    show(root, card("New game", setupForm((record) => send({ record })),
      row(fileButton("Open a record", openRecord), saved.record && button("Back to the game", () => act({})))));
  }

  function draw(state) {
    const { record, view, log } = state;
    const [over, ours] = [view.to_move === null, view.to_move === record.seat];
    const nameOf = (seat) => (seat === record.seat ? "You" : `Player ${seat + 1}`);
    const wantsHints = ours && (record.companion || saved.hints);
    const working = nextSignal();
    waitsForEngine = !over && !ours && !record.companion;
    game = tableFor(record.game);
    if (!layout.isConnected) show(root, layout);

    const table = game.draw(state, { nameOf, signal: working, canMove: !over && !waitsForEngine, play: (move) => act({ move }) });
    const title = headline(state, nameOf);
    show(status, h("div", { class: "heading" }, h("h2", { class: "turn" }, title), row(
      state.needs_deal && button("Next game", () => act({ deal: true }), { class: "primary" }),
      !record.companion && !over && button("Hints", () => { save({ hints: !saved.hints }); act({}); }, { "aria-pressed": String(saved.hints) }),
      button("Undo", () => act({ undo: true }), { disabled: !state.can_undo }))));
    show(main, table.main);
    show(side, table.side, log.length > 0 && card("Last moves", h("ul", { class: "log" }, log.toReversed().map((events) => h("li", {}, story(events, record.seat, game.mention))))));
    show(footer, row(
      button("New game", drawSetup), button("Save record", () => saveRecord(record)),
      !over && button("Link", () => shareLink(`${record.game}/follow?position=${encodeURIComponent(JSON.stringify(view))}`))));
    say([story(log.at(-1) ?? [], record.seat).join(""), title].filter(Boolean).join(". "));
    advice.hidden = !wantsHints && !over;
    if (wantsHints) showHints(advice, view, working, { ...table, history: state.history, label: game.label, onplay: (move) => act({ move }) });
    if (over) showReview(advice, record, game.label, working);
  }

  drawSetup();
  const linked = query.get("position");
  dropQuery();
  const replaces = () => sheet("Replace your game with the linked position?", (done) => row(
    button("Save my game first", () => saveRecord(saved.record)), button("Replace it", () => done(true), { class: "primary" })), signal);
  if (linked && (!saved.record || await replaces())) {
    await send({ position: await Promise.resolve(linked).then(JSON.parse).catch(() => { throw new Error("that link is cut short"); }) }, within("the link"));
  } else {
    if (saved.record) {
      const { pending } = saved;
      await send({ record: saved.record }, within("the saved game"));
      save({ pending });
    }
    if (saved.pending) await send(saved.pending);
  }
}
