// A browser may delete what a site has saved. Once there is something to lose, it is asked not to; Safari still does.
import { button, h } from "../parts/dom.js";
import { isInstalled, remembered } from "../store/store.js";
import { exportLibrary, hasAnythingToLose } from "./transfer.js";

// Every browser on an iPhone is Safari underneath.
const IS_SAFARI = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\/|Android/.test(navigator.userAgent);
let isAtRisk = false;

export function guardLibrary() {
  if (isAtRisk || !hasAnythingToLose()) return;
  isAtRisk = true;
  navigator.storage?.persist?.().catch(() => {});
}

export function safariWarning() {
  const [{ isKnown }, change] = remembered("safari-warning", { isKnown: false });
  if (!isAtRisk || !IS_SAFARI || isInstalled() || isKnown) return null;
  return h(
    "p",
    { class: "long" },
    h(
      "span",
      {},
      "Safari deletes your games after a week without a visit. To keep them, tap Share, then Add to Home Screen. " +
        "That app starts empty: export your library here, and import it there.",
    ),
    button("Export the library", exportLibrary),
    button("Got it", () => change({ isKnown: true }), { class: "primary" }),
  );
}
