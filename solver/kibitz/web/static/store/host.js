// Who answers the page: the server that served it, unless the static site puts its own parts here.

/** The question was not refused, and is worth asking again. */
export class NoAnswer extends Error {}

async function send(path, body, signal) {
  let status;
  let text;
  try {
    const reply = await fetch(path, { method: "POST", body, signal });
    [status, text] = [reply.status, await reply.text()];
  } catch {
    throw new NoAnswer("the Kibitz server does not answer. Nothing is lost: start it, and try again");
  }
  if (status === 503) throw new NoAnswer("the Kibitz server is busy: try again in a moment");
  if (status >= 500) throw new Error("the Kibitz server failed on this request");
  return text;
}

const nothing = () => null;

export const host = {
  send, // It gives the answer's JSON.
  prints: true,
  status: nothing, // In the header.
  alert: nothing, // Over the page.
  notice: nothing, // Under every screen.
  invitation: nothing, // Above the menu.
  about: nothing, // Below it.
};
