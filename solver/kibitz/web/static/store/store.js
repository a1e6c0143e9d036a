// The one store. Every screen is drawn from it afresh at each change, and keeps no copy of its own.
// What must last lies in the browser's storage, and is read from there each time, so all tabs see the same.
const PREFIX = "kibitz.";
const parsed = new Map();
const unsaved = new Map(); // What the browser refused to keep.
const values = new Map();
let draw = () => {};
let isDue = false;
let isLeft = false; // A page that is being left may not yet count as hidden.
for (const type of ["pagehide", "pageshow"])
  addEventListener(type, () => {
    isLeft = type === "pagehide";
  });

/** A hidden tab waits until it is seen, so that it does not search for what another tab shows. */
export function changed() {
  if (isDue || isLeft || document.hidden) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

export function drawFromStore(drawing) {
  draw = drawing;
  for (const type of ["storage", "pageshow", "resize"]) addEventListener(type, changed);
  document.addEventListener("visibilitychange", changed);
  changed();
}

/** A value of this tab alone, and its setter. Put what it belongs to in `name`, and it cannot outlive that. */
export function passing(name, initial = null) {
  function set(value) {
    values.set(name, value);
    changed();
  }
  return [values.has(name) ? values.get(name) : initial, set];
}

/** The value, or while there is none the last one that there was, so that a panel does not blink. */
export function lastKnown(name, value) {
  if (value) values.set(name, value);
  return values.get(name);
}

export const showProblem = (message) => passing("problem")[1](message);

/** A warning about what opens at an address. Unlike a problem, it outlasts the way there. */
export const warningAt = (address) => passing(`warning at ${address}`);

function inStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const textOf = (key) => unsaved.get(key) ?? inStorage((storage) => storage.getItem(key));

function write(key, text) {
  const isKept = inStorage((storage) => storage.setItem(key, text) ?? true);
  if (isKept) unsaved.delete(key);
  else unsaved.set(key, text);
  changed();
}

/** Opened from the home screen, and not in a browser's tab. */
export const isInstalled = () => matchMedia("(display-mode: standalone)").matches || Boolean(navigator.standalone);

export const hasUnsaved = () => unsaved.size > 0;

/** What is saved under a name, or null. It is shared, so it must not be changed in place. */
export function saved(name) {
  const key = PREFIX + name;
  const text = textOf(key);
  if (!text) return null;
  if (parsed.get(key)?.text !== text) {
    let value = null;
    try {
      value = JSON.parse(text);
    } catch {
      write(`unreadable.${key}`, text);
      showProblem(`part of what this browser saved cannot be read. It is set aside as unreadable.${key}`);
    }
    parsed.set(key, { text, value });
  }
  return parsed.get(key).value;
}

export const save = (name, value) => write(PREFIX + name, JSON.stringify(value));

export function forget(name) {
  unsaved.delete(PREFIX + name);
  inStorage((storage) => storage.removeItem(PREFIX + name));
  for (const [key, text] of unsaved) write(key, text); // There may be room now.
  changed();
}

export function savedNames(start) {
  const keys = new Set([...(inStorage(Object.keys) ?? []), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}

/** A lasting state, and a function that changes it: by some fields, or by a function from the latest state to them. */
export function remembered(name, defaults) {
  const latest = () => ({ version: 1, ...defaults, ...saved(name) });
  function change(changes) {
    const state = latest();
    save(name, { ...state, ...(typeof changes === "function" ? changes(state) : changes) });
  }
  return [latest(), change];
}
