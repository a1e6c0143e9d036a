// A referee for disputes, and a drill on shapes that look alike.
import { guarded, latestOnly, page, remembered } from "/static/parts/api.js";
import { button, capital, choice, columns, counted, h, heading, note, percent, range, row, sheet, show } from "/static/parts/dom.js";
import { pieceButton } from "/static/parts/pieces.js";
import { sentence } from "/static/parts/words.js";

const TABS = [["", "Referee"], ["drill", "Drill"]];
const ROUNDS = 10;
const anyOf = (list) => list[Math.floor(Math.random() * list.length)];

function cardImage(name, { families, colours }) {
  const shape = families.flat().find((entry) => entry.shape === parseInt(name, 10));
  return h("img", { class: "shape", src: `/page/cards/${name}.svg`, alt: shape ? `${colours[name.at(-1)]} ${shape.name}` : `${name} arrow` });
}

function pickCard(shapes, signal) {
  return sheet("Which card is on top?", (done) => {
    const body = h("div", { class: "stack" });
    const draw = (colour) => show(body,
      choice("Colour", Object.entries(shapes.colours).map(([letter, name]) => [letter, capital(name)]), colour, draw),
      h("div", { class: "shapes" }, [...shapes.families.flat().map(({ shape }) => shape + colour), ...shapes.arrows]
        .map((name) => pieceButton(cardImage(name, shapes), () => done({ top: name }), undefined, { "data-piece": name }))),
      button("No card", () => done({ top: null })));
    draw("R");
    return body;
  }, signal);
}

function stepper(label, value, least, onchange) {
  return h("div", { class: "stepper", role: "group", "aria-label": label },
    button("−", () => onchange(value - 1), { disabled: value <= least, "aria-label": `${label}: fewer` }),
    h("b", {}, String(value)), button("+", () => onchange(value + 1), { "aria-label": `${label}: more` }));
}

function referee(root, shapes, visit) {
  const [state, change] = remembered("referee", { seats: range(1, 3).map(() => ({ top: null, face_up: 0 })), pot: 0, arrow: null, holder: null, dropped: false });
  const [table, verdict] = range(1, 2).map(() => h("section", { class: "card" }));
  const nextSignal = latestOnly(visit);
  const update = (changes) => { change(changes); return draw(); };
  const setSeat = (seat, changes) => update({ seats: state.seats.with(seat, { ...state.seats[seat], ...changes }) });

  function seatView({ top, face_up: pile }, seat) {
    const choose = async () => {
      const picked = await pickCard(shapes, visit);
      if (picked) setSeat(seat, { ...picked, face_up: picked.top ? Math.max(pile, 1) : 0 });
    };
    return h("div", { class: "seat" }, h("b", {}, `Player ${seat + 1}`),
      pieceButton(top ? cardImage(top, shapes) : h("span", { class: "shape none" }, "Tap to set"), choose, undefined,
        { "aria-label": `Top card of player ${seat + 1}: ${top ? cardImage(top, shapes).alt : "none"}` }),
      top && stepper(`Face-up cards of player ${seat + 1}`, pile, 1, (count) => setSeat(seat, { face_up: count })));
  }

  const draw = guarded(async () => {
    const resize = (count) => update({ holder: null, seats: range(0, count - 1).map((seat) => state.seats[seat] ?? { top: null, face_up: 0 }) });
    show(table, h("h2", {}, "Top cards and pile sizes"), h("div", { class: "seats" }, state.seats.map(seatView)),
      row(h("span", {}, "Players"), stepper("Players", state.seats.length, 2, (count) => count <= 16 && resize(count)),
        h("span", {}, "Pot"), stepper("Pot", state.pot, 0, (pot) => update({ pot }))),
      choice("Arrow in force", [[null, "None"], "inward", "colour"], state.arrow, (arrow) => update({ arrow })),
      choice("Who holds the totem?", [[null, "Nobody"], ...state.seats.map((_, seat) => [seat, String(seat + 1)])], state.holder, (holder) => update({ holder })),
      choice("Was it dropped?", [[false, "No"], [true, "Yes"]], state.dropped, (dropped) => update({ dropped })));
    show(verdict, h("h2", {}, "Ruling"));
    const grabs = state.holder === null ? [] : [{ player: state.holder, dropped: state.dropped }];
    const ruling = await page("ruling", { players: state.seats, pot: state.pot, arrow: state.arrow, grabs }, nextSignal());
    const entitled = ruling.may_grab.map((seat) => seat + 1);
    show(verdict, h("h2", {}, "Ruling"),
      h("p", { class: "ruling" }, ruling.holder === null ? (entitled.length ? `Players ${entitled.join(" and ")} may grab.` : "Nobody may grab.") : [sentence(ruling.why), "."]),
      ruling.holder === null ? note("In a close race the totem goes to whoever has more fingers on it, and then to the lower hand.") : h("ul", { class: "log" },
        ruling.takes.map((cards, seat) => cards > 0 && h("li", {}, `Player ${seat + 1} picks up ${counted(cards, "card")}.`)),
        ruling.next !== null && h("li", {}, `Player ${ruling.next + 1} flips next.`)));
  });

  verdict.setAttribute("aria-live", "polite");
  root.append(columns(table, verdict));
  return draw();
}

function drill(root, shapes, visit) {
  const [state, change] = remembered("drill", { results: [] });
  const area = root.appendChild(h("section", { class: "card drill" }));
  const feedback = h("p", { class: "ruling", role: "status" });

  function summary() {
    const times = state.results.filter((result) => result.right).map((result) => result.ms).sort((a, b) => a - b);
    const finished = state.results.length >= ROUNDS;
    show(area, h("h2", {}, "Same shape, or only alike?"), note(`Two cards appear, ${ROUNDS} times. Grab if their shapes are the same, in any colour.`),
      finished && h("p", { class: "ruling" }, `${percent(times.length / ROUNDS)} right${times.length ? `, typically in ${times[Math.floor(times.length / 2)]} ms` : ""}.`),
      button(finished || !state.results.length ? "Start" : "Go on", () => { if (finished) change({ results: [] }); show(feedback); round(); }, { class: "primary wide" }));
  }

  const round = guarded(async () => {
    const family = anyOf(shapes.families);
    const colours = Object.keys(shapes.colours);
    const first = anyOf(family).shape + anyOf(colours);
    const tops = [first, (Math.random() < 0.25 ? parseInt(first, 10) : anyOf(family).shape) + anyOf(colours.filter((colour) => colour !== first.at(-1)))];
    const images = tops.map((name) => cardImage(name, shapes));
    const [ruling] = await Promise.all([page("ruling", { players: tops.map((top) => ({ top })) }, visit), ...images.map((image) => image.decode())]);
    const shownAt = performance.now();
    let answered = false;
    const answer = (grabs) => () => {
      if (answered) return;
      answered = true;
      const same = ruling.may_grab.length > 0;
      const result = { right: grabs === same, ms: Math.round(performance.now() - shownAt) };
      change({ results: [...state.results, result] });
      show(feedback, result.right ? `✓ Right, in ${result.ms} ms` : `✗ They were ${same ? "the same" : "only alike"}`);
      if (state.results.length < ROUNDS) round(); else summary();
    };
    show(area, h("h2", {}, `Pair ${state.results.length + 1} of ${ROUNDS}`), h("div", { class: "pair" }, images),
      h("div", { class: "pair" }, button("Grab", answer(true), { class: "primary wide" }), button("Leave it", answer(false), { class: "wide" })), feedback);
  });
  summary();
}

export async function jungleScreen(root, { tab, signal }) {
  show(root, heading("Jungle Speed", "jungle", TABS, tab));
  return (tab === "drill" ? drill : referee)(root, await page("shapes", {}, signal), signal);
}
