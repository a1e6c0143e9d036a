// One Python, which answers one question at a time. `lane.js` is the other end.
import { startPython } from "./python.js";

let answer;

async function start({ parts, packages }) {
  const python = await startPython(parts);
  answer = python.pyimport("kibitz.web.in_browser").answerer(packages);
}

/** A busy worker hears no message, but it can see whether the page has revoked an address. */
function isValid(ticket) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

function answered({ path, body, ticket }) {
  let wasStopped = false;
  function isWanted() {
    postMessage({});
    wasStopped = !isValid(ticket);
    return !wasStopped;
  }
  try {
    return { text: answer(path, body, ticket && isWanted), wasStopped };
  } catch (error) {
    if (error.name !== "PythonError" || error.type === "MemoryError") throw error;
    console.error(error.message);
    return { isFault: true, wasStopped };
  }
}

onmessage = async ({ data }) => {
  postMessage({}); // Any message shows that the worker is alive.
  try {
    postMessage({ done: data.parts ? ((await start(data)) ?? {}) : answered(data) });
  } catch (error) {
    console.error(error);
    postMessage({ fatal: error.type ?? String(error.message ?? error) });
  }
};
