// Makes the page match a new drawing. What is the same stays in place, with its focus, scrolling and half-made tap.
import { h, nodes } from "./dom.js";

// An element never turns into one with another meaning, or a tap that began on the first would act for the second.
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const meaning =
    node.dataset.key ?? (node.nodeName === "BUTTON" ? (node.getAttribute("aria-label") ?? node.textContent) : null);
  return `${node.nodeName} ${meaning ?? node.classList[0]}`;
}

function built(node) {
  if (node.build) node.append(...nodes([node.build()]));
  for (let child = node.firstElementChild; child; child = child.nextElementSibling) built(child);
  return node;
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const hasNewValue = old.getAttribute("value") !== fresh.getAttribute("value");
  for (const name of old.getAttributeNames())
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of Object.keys({ ...old.handlers, ...fresh.handlers })) old[name] = fresh.handlers[name] ?? null;
  old.handlers = fresh.handlers;
  if (fresh.hasAttribute("value") && (hasNewValue || old !== document.activeElement))
    old.value = fresh.getAttribute("value");
  if (!fresh.build) updateChildren(old, fresh);
}

function updateChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.childNodes) {
    const key = identity(child);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(identity(child))?.shift(), child]);
  for (const child of [...spare.values()].flat()) {
    child.close?.(); // A sheet gives the focus back to what opened it.
    child.remove();
  }
  let place = old.firstChild;
  for (const [kept, child] of pairs) {
    if (kept) update(kept, child);
    if (kept && kept === place) place = place.nextSibling;
    else old.insertBefore(kept ?? built(child), place);
  }
}

/** Keeps the current line of a scrolling list in sight, without moving the page. */
function follow(line) {
  const list = line.closest("[data-follows]");
  if (list.followed === line) return;
  list.followed = line;
  const [inner, outer] = [line, list].map((element) => element.getBoundingClientRect());
  list.scrollBy(inner.left - outer.left - (outer.width - inner.width) / 2, inner.top - outer.top - outer.height / 2);
}

/** The result of a tap has `data-result`, and is scrolled into sight whenever that has a new value. */
function reveal(result) {
  if (result.revealed === result.dataset.result) return;
  result.revealed = result.dataset.result;
  result.scrollIntoView({ block: "nearest" });
}

export function patch(element, ...children) {
  const focused = document.activeElement;
  const around = [];
  for (let node = focused; node && element.contains(node); node = node.parentElement) around.push(node);
  updateChildren(element, h("div", {}, children));
  for (const dialog of element.querySelectorAll("dialog:not([open])")) dialog.showModal();
  for (const line of element.querySelectorAll("[data-follows] [aria-current]")) follow(line);
  for (const result of element.querySelectorAll("[data-result]")) reveal(result);
  if (!around.length || document.activeElement !== document.body) return;
  const near = around.find((node) => node.isConnected && (node.closest("[tabindex]") || node === focused));
  (near === focused ? focused : near?.closest("[tabindex]"))?.focus({ preventScroll: true });
}
