// "How to play": a game's lesson, one screen at a time.
import { button, card, h, note } from "../parts/dom.js";
import { games } from "../parts/games.js";
import { passing, remembered } from "../store/store.js";
import { isOffered, stopOffering } from "./offers.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const isLesson = (hash) => hash.startsWith("#/learn/");
const tries = () => passing("tries in a lesson", {});

/** The way out is kept in the history's entry, so that it outlasts a reload. */
export function noteWayIn({ oldURL }) {
  const { hash } = new URL(oldURL);
  tries()[1]({});
  if (isLesson(location.hash) && !isLesson(hash) && !history.state) history.replaceState({ from: hash }, "");
}

/** In place of the present address, so that the browser's Back leaves the lesson. */
function turnTo(name, number) {
  history.replaceState(history.state, "", `#/learn/${name}/${number}`);
  tries()[1]({});
  scrollTo(0, 0);
}

function onwardButton({ name, lesson: { practice } }) {
  function goOn() {
    if (!practice) remembered("setup.play")[1]({ game: name, level: "beginner" });
    location.hash = practice?.address ?? "#/play/new";
  }
  return button(practice?.label ?? "Try a game", goOn, { class: "primary" });
}

export function lessonScreen({ tab: name, step, onkey }) {
  const game = games.get(name);
  if (!game?.lesson)
    return card("No such lesson", note("The menu lists the lessons."), h("a", { href: "#/" }, "To the menu"));
  if (isOffered(game)) stopOffering(game);
  const { screens } = game.lesson;
  const number = screens[step - 1] ? Number(step) : 1;
  const [byScreen, setTries] = tries();
  const tried = byScreen[`${name} ${number}`] ?? null;
  const setTried = (value) => setTries({ [`${name} ${number}`]: value });
  const { title, says, picture, result } = screens[number - 1](tried, setTried);
  const turn = (by) => screens[number - 1 + by] && turnTo(name, number + by);
  onkey((event) => {
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
    if (!STEPS[event.key] || !isPlain || event.target.closest("dialog")) return;
    event.preventDefault();
    turn(STEPS[event.key]);
  });
  return h(
    "section",
    { class: "lesson" },
    h(
      "div",
      { class: "lesson-top" },
      h("div", {}, h("h1", {}, `How to play ${game.title}`), h("h2", { "aria-live": "polite" }, title)),
      h("a", { class: "button", href: history.state?.from || "#/" }, "Close"),
    ),
    h(
      "div",
      { class: "lesson-body", "data-key": number },
      says.map((paragraph) => h("p", {}, paragraph)),
      h("div", { class: "figure" }, picture),
      result !== undefined &&
        h("p", { class: "outcome", role: "status", "data-result": tried !== null && JSON.stringify(tried) }, result),
    ),
    h(
      "div",
      { class: "lesson-steps", tabindex: -1 },
      button("Back", () => turn(-1), { disabled: number === 1 }),
      note(`${number} of ${screens.length}`),
      number < screens.length ? button("Next", () => turn(1), { class: "primary" }) : onwardButton(game),
    ),
  );
}
