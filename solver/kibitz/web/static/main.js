// Routes the address's hash to a screen.
import { clearProblem, guarded } from "./parts/api.js";
import { h, icon } from "./parts/dom.js";
import { loadGames } from "./parts/games.js";
import { homeScreen, sections } from "./screens/home.js";

const main = document.querySelector("main");
let visit = new AbortController();

function route(event) {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [name, tab = ""] = path.split("/");
  const section = sections().find((entry) => entry.name === name);
  visit.abort();
  visit = new AbortController();
  clearProblem();
  document.title = section ? `${section.title} · Kibitz` : "Kibitz";
  document.querySelector("nav").replaceChildren(...sections().map((entry) =>
    h("a", { href: `#/${entry.name}`, "aria-current": entry === section && "page" }, icon(entry.icon), entry.short)));
  const root = h("div", { class: "stack" });
  main.replaceChildren(root);
  guarded(section?.screen ?? homeScreen)(root, { tab, query: new URLSearchParams(query), signal: visit.signal });
  if (event) main.focus({ preventScroll: true });
}

guarded(async () => {
  await loadGames();
  addEventListener("hashchange", route);
  route();
})();
