// What the page has on the static site alone: the engine beside it, and word of how that stands.
import { meter } from "../parts/controls.js";
import { button, card, h, note, row } from "../parts/dom.js";
import { showSheet } from "../parts/sheets.js";
import { host } from "../store/host.js";
import { hasUnsaved, isInstalled, passing } from "../store/store.js";
import { engineState, runEngine, send } from "./engine.js";
import { keepOffline, offlineState } from "./offline.js";

const TROUBLES = {
  "cut short": () => "The engine's download was cut short. Check your connection. Your entries are kept.",
  outdated: () => "The site lacks a part of the engine. Try again; if that does not help, tell whoever publishes it.",
  died: () => "The engine stopped, perhaps for lack of memory. Close other tabs. Your entries are kept.",
  "cannot start": (cause) =>
    `This browser cannot start the engine (${cause.split("\n")[0].slice(0, 80)}). Update it, or try another. ` +
    "Your games are kept, and the Library can export them.",
};
const NOT_KEPT = {
  full: "There is no room to save Kibitz on this device, so it needs the network to open. Free some space.",
  "cut short": "Saving Kibitz on this device was cut short, so it needs the network to open.",
  unable:
    "Kibitz needs the network to open here. To work offline it needs an https address, and a window that is not private.",
};
const STAGES = { preparing: "Setting up the engine…", starting: "Starting the engine…" };
const reload = () => location.reload();

function status() {
  const { stage, percent, megabytes, trouble } = engineState();
  const { kept, hasUpdate } = offlineState();
  if (trouble)
    return h("button", { type: "button", class: "news", onclick: () => passing("trouble seen")[1](null) }, "No engine");
  if (stage === "downloading")
    return h(
      "div",
      { class: "news", role: "progressbar", "aria-label": "Downloading the engine", "aria-valuenow": percent },
      `Downloading: ${percent}% of ${megabytes} MB`,
      meter(percent / 100),
    );
  const toMenu = (text) => h("a", { href: "#/" }, text);
  const offline =
    kept === "whole"
      ? ["✓ Works offline", hasUpdate && [" · ", toMenu("Update")]]
      : kept && toMenu("Needs the network");
  return h("span", { class: stage in STAGES && "news", role: "status" }, STAGES[stage] ?? offline);
}

function alert() {
  const { trouble } = engineState();
  const [seen, setSeen] = passing("trouble seen");
  if (!trouble || trouble === seen) return null;
  return h(
    "p",
    { class: "long" },
    h("span", {}, TROUBLES[trouble.kind](trouble.cause)),
    button("Try again", trouble.kind === "outdated" && !hasUnsaved() ? reload : trouble.retry, { class: "primary" }),
    button("Close", () => setSeen(trouble)),
  );
}

/** Only some browsers let a page start it. */
function install() {
  const [prompt, setPrompt] = passing("prompt to install");
  if (prompt) return prompt.prompt().finally(() => setPrompt(null));
  return showSheet("Add to the home screen", () => [
    h("p", {}, h("b", {}, "iPhone: "), "tap Share, then Add to Home Screen."),
    h("p", {}, h("b", {}, "Android: "), "open the browser's menu, and tap Add to Home screen, or Install."),
    note("Then open it once from there, until it says “Works offline”."),
    note("On an iPhone that app starts empty. To take your games along, export the library here and import it there."),
  ]);
}

/** What there is to do about the site itself, if anything. */
function invitation(build) {
  const { kept, hasUpdate } = offlineState();
  const act = (label, action) => row(button(label, action, { class: "primary" }));
  if (hasUpdate)
    return card(null, "A new version is saved, and opens next time.", !hasUnsaved() && act("Open it now", reload));
  if (kept in NOT_KEPT)
    return card(null, NOT_KEPT[kept], kept !== "unable" && act("Save it again", () => keepOffline(build)));
  return !isInstalled() && row(button("Add to the home screen", install));
}

function about(build) {
  const offline = offlineState().kept === "whole" && "Kibitz is saved on this device, and works with no network. ";
  const licences = h("a", { href: new URL("../licences.txt", import.meta.url) }, "Licences");
  return note(offline, `Your games are sent nowhere. Build ${build} · `, licences);
}

const notice = () =>
  engineState().stage !== "running" &&
  note("The engine is not ready yet. What you enter is kept, and is answered when it is.");

export function becomeHost(site) {
  const { build } = site;
  Object.assign(host, { send, prints: false, status, alert, notice });
  Object.assign(host, { invitation: () => invitation(build), about: () => about(build) });
  addEventListener("beforeinstallprompt", (prompt) => {
    prompt.preventDefault();
    passing("prompt to install")[1](prompt);
  });
  runEngine(site, () => keepOffline(build));
}
