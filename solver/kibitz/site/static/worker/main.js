// One Python, which answers one question at a time. `site/worker-link.js` is the other end.
import { makeImage, startFrom } from "./image.js";

let answer;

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
    if (error.name !== "PythonError" || ["MemoryError", "OSError"].includes(error.type)) throw error;
    console.error(error.message);
    return { isFault: true, wasStopped };
  }
}

async function obeyed({ packs, packages, image, ...question }) {
  if (packs) return { image: await makeImage(packs, packages) };
  if (!image) return answered(question);
  answer = (await startFrom(image)).pyimport("kibitz.web.in_browser").answer;
  return {};
}

self.onmessage = async ({ data }) => {
  postMessage({}); // Any message shows that the worker is alive.
  try {
    postMessage({ done: await obeyed(data) });
  } catch (error) {
    console.error(error);
    postMessage({ fatal: error.type ?? String(error.message ?? error) });
  }
};
