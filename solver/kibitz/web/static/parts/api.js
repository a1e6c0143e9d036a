// Talks to the server, reports what goes wrong, and remembers things across reloads.
import { button, capital, h, show } from "./dom.js";
import { spoken } from "./words.js";

async function post(path, fields, signal) {
  const reply = await fetch(path, { method: "POST", body: JSON.stringify(fields), signal }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("the Kibitz server does not answer. Nothing is lost: start it and try again");
  });
  const answer = await reply.json();
  if (!answer.error) return answer;
  const { field, message, words } = answer.error;
  throw Object.assign(new Error(words ? spoken(words) : message), { field });
}

/** For a request about what the user gave: a refusal starts with the place, which `placeOf` names from its field. */
export const naming = (placeOf, request) => request.catch((error) => {
  throw placeOf && "field" in error ? new Error(`${placeOf(error.field)}: ${error.message}`) : error;
});
export const within = (source) => (field) => [source, field].filter(Boolean).join(", ");

export const api = (command, fields, signal) => post(`/api/${command}`, fields, signal);
export const page = (helper, fields, signal) => post(`/page/${helper}`, fields, signal);

export const clearProblem = () => show(document.getElementById("problem"));

export function showProblem(message) {
  show(document.getElementById("problem"), h("span", {}, `${capital(message)}.`), button("Close", clearProblem));
}

/** Wraps a handler, so that its failure is shown. A request that we abandoned is no failure. */
export const guarded = (action) => async (...given) => {
  try {
    return await action(...given);
  } catch (error) {
    if (error.name !== "AbortError") showProblem(error.message);
    return undefined;
  }
};

/** Gives a new signal each time, and aborts the one before, which stops its search. */
export function latestOnly(visit) {
  let current = new AbortController();
  visit.addEventListener("abort", () => current.abort());
  return () => {
    current.abort();
    current = new AbortController();
    if (visit.aborted) current.abort();
    return current.signal;
  };
}

/** State that is written to the browser's storage at every change. */
export function remembered(name, defaults) {
  const key = `kibitz.${name}`;
  let stored = {};
  try {
    stored = JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    showProblem("what was saved in this browser cannot be read");
  }
  const state = { version: 1, ...defaults, ...stored };
  function change(changes) {
    Object.assign(state, changes);
    try {
      localStorage.setItem(key, JSON.stringify(state));
    } catch {
      showProblem("this browser will not save, so a reload would lose your place");
    }
  }
  return [state, change];
}

/** Takes a link's content out of the address, so that a reload keeps what was done since. */
export function dropQuery() {
  history.replaceState(null, "", location.hash.split("?")[0]);
}
