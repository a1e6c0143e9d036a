// Draws the screen that the address names, each time that the store changes.
import { lessonOffer } from "./learn/offers.js";
import { lessonScreen, noteWayIn } from "./learn/screen.js";
import { guardLibrary, safariWarning } from "./library/keeping.js";
import { exportLibrary } from "./library/transfer.js";
import { button, card, h, icon, note } from "./parts/dom.js";
import { failureAlert } from "./parts/faults.js";
import { games, loadGames } from "./parts/games.js";
import { patch } from "./parts/patch.js";
import { closeSheet, openSheet } from "./parts/sheets.js";
import { dropSecondTaps } from "./parts/taps.js";
import { sentence } from "./parts/words.js";
import { adoptEarlierPuzzle } from "./puzzles/progress.js";
import { homeScreen, sections } from "./screens/home.js";
import { host } from "./store/host.js";
import { fetchWanted } from "./store/server.js";
import { changed, drawFromStore, hasUnsaved, passing, showProblem, warningAt } from "./store/store.js";
import { adoptEarlierGames } from "./study/earlier.js";
import { gameById } from "./study/library.js";
import { gameScreen } from "./study/screen.js";

const [nav, status, main, problems] = ["nav", "#status", "main", "#problem"].map((part) =>
  document.querySelector(part),
);

/** In place of the present address, so that Back does not come to it again. */
function redirect(hash) {
  history.replaceState(null, "", hash);
  changed();
}

function onkey(handler) {
  document.onkeydown = handler;
}

const closable = (text, set) =>
  h(
    "p",
    {},
    h("span", {}, sentence(text)),
    button("Close", () => set(null)),
  );

function alerts(isOffline) {
  const [warning, setWarning] = warningAt(location.hash);
  const [problem] = passing("problem");
  return [
    host.alert() ?? safariWarning(),
    isOffline && h("p", {}, "The Kibitz server does not answer. Nothing is lost: the page keeps trying."),
    failureAlert(),
    hasUnsaved() &&
      h(
        "p",
        {},
        h("span", {}, "This browser will not save. Delete old games, or export before you close the tab."),
        button("Export all", exportLibrary),
      ),
    problem && closable(problem, showProblem),
    warning && closable(warning, setWarning),
  ];
}

/** What is saved may have come from a file. If it cannot be drawn, the rest of the page must still work. */
function drawn(screen, context) {
  try {
    return screen(context);
  } catch (error) {
    reportError(error);
    return card(
      "This cannot be shown",
      note("What is saved for it may be damaged. The Library can export or delete it."),
    );
  }
}

function draw() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [name, tab = "", step] = path.split("/");
  const game = name === "game" && gameById(tab);
  const current = game ? (game.setup.companion ? game.setup.game : "play") : name;
  const section = sections().find((entry) => entry.name === current);
  const isLesson = name === "learn";
  const screen = name === "game" ? gameScreen : isLesson ? lessonScreen : (section?.screen ?? homeScreen);
  const title = isLesson && games.has(tab) ? `How to play ${games.get(tab).title}` : game ? game.name : section?.title;
  const link = (entry) =>
    h("a", { href: `#/${entry.name}`, "aria-current": entry === section && "page" }, icon(entry.icon), entry.short);
  document.title = title ? `${title} · Kibitz` : "Kibitz";
  onkey(null);
  patch(nav, sections().map(link));
  patch(status, host.status());
  patch(
    main,
    h(
      "div",
      { class: "stack", "data-key": isLesson ? `${name}/${tab}` : path }, // Next keeps the focus through a lesson.
      lessonOffer(name),
      drawn(screen, { tab, step, query: new URLSearchParams(query), redirect, onkey, startAtTheTop }),
      !isLesson && host.notice(),
    ),
    openSheet(),
  );
  guardLibrary();
  patch(problems, alerts(fetchWanted()));
}

function startAtTheTop() {
  showProblem(null);
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
}

function arrive(event) {
  noteWayIn(event);
  closeSheet();
  startAtTheTop();
}

try {
  const { games: listed, site } = await (await fetch(new URL("contents.json", import.meta.url))).json();
  await Promise.all([loadGames(listed), site && import("./site/site.js").then(({ becomeHost }) => becomeHost(site))]);
  adoptEarlierGames();
  adoptEarlierPuzzle();
  dropSecondTaps();
  addEventListener("hashchange", arrive);
  // A hidden page is not drawn, so it wants nothing.
  document.addEventListener("visibilitychange", () => document.hidden && fetchWanted());
  drawFromStore(draw);
} catch (error) {
  patch(
    problems,
    h(
      "p",
      {},
      `The page could not be loaded: ${error.message}.`,
      button("Try again", () => location.reload()),
    ),
  );
}
