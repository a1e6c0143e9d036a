// The host's answers, each kept under its whole request, so that none can be shown for another.
// A panel names what it needs as it is drawn. What no panel needs any more is abandoned, which stops its search.
// A refusal is an answer. A failure is not: it is kept only until it is retried, or no panel needs it.
import { spoken } from "../parts/words.js";
import { host, NoAnswer } from "./host.js";
import { changed, showProblem } from "./store.js";

const MOST_KEPT = 100;
const RETRY_MS = 1000;
const answers = new Map();
const underWay = new Map();
let wanted = new Map();
let reactions = [];

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("the answer of the Kibitz server cannot be read");
  }
}

async function post(path, body, signal) {
  const { error, ...answer } = parsed(await host.send(path, body, signal));
  if (!error) return answer;
  const words = error.words ?? [error.message];
  throw Object.assign(new Error(spoken(words)), { field: error.field, place: error.place ?? [], words });
}

/** A refusal with the field at fault, and the `source` that it came from, if any. */
export function refusalOf(source, { field, message }) {
  const place = [source, field].filter(Boolean).join(", ");
  return place ? `${place}: ${message}` : message;
}

/** For a tap that needs one answer. With `source`, a refusal names it. */
export async function request(path, fields, source) {
  try {
    return await post(path, JSON.stringify(fields));
  } catch (error) {
    if (source && error.words) error.message = refusalOf(source, error);
    throw error;
  }
}

/** Wraps a handler, so that its failure is shown. */
export const guarded =
  (action) =>
  async (...given) => {
    try {
      showProblem(null);
      await action(...given);
    } catch (error) {
      showProblem(error.message);
    }
  };

/** `{ value }`, or `{ error }`, or neither as yet. An error has `retry` if it is a failure, and not a refusal. */
export function asked(path, fields) {
  const body = JSON.stringify(fields);
  wanted.set(path + body, { path, body });
  return answers.get(path + body) ?? {};
}

/** Calls `react` with the answer, after the drawing. It must change the state that the question came from. */
export function whenAnswered(path, fields, react) {
  const answer = asked(path, fields);
  if (answer.value || answer.error) reactions.push(() => react(answer));
  return answer;
}

/** One that is refused as a whole has run out of time, which says nothing against its fields. */
const isRefusal = ({ words, field }) => words && field !== "request";

function failure(key, error) {
  function retry() {
    answers.delete(key);
    changed();
  }
  return Object.assign(error, { retry });
}

/** Of what the screen needs. */
export const failures = () => [...answers.values()].map(({ error }) => error).filter((error) => error?.retry);

async function fetchUntilAnswered(key, { path, body }) {
  const attempt = { control: new AbortController(), isFailing: false };
  const { signal } = attempt.control;
  underWay.set(key, attempt);
  while (!signal.aborted && !answers.has(key)) {
    try {
      answers.set(key, { value: await post(path, body, signal) });
    } catch (error) {
      if (signal.aborted) break;
      if (!(error instanceof NoAnswer)) answers.set(key, { error: isRefusal(error) ? error : failure(key, error) });
      else {
        attempt.isFailing = true;
        changed();
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }
  if (underWay.get(key) === attempt) underWay.delete(key);
  if (!signal.aborted) changed();
}

/** Called once a drawing has named all that it needs. True while the server does not answer. */
export function fetchWanted() {
  for (const [key, { control }] of underWay) {
    if (wanted.has(key)) continue;
    control.abort();
    underWay.delete(key);
  }
  for (const [key, question] of wanted) if (!answers.has(key) && !underWay.has(key)) fetchUntilAnswered(key, question);
  for (const [key, { error }] of answers)
    if (!wanted.has(key) && (error?.retry || answers.size > MOST_KEPT)) answers.delete(key);
  const due = reactions;
  [wanted, reactions] = [new Map(), []];
  for (const react of due) react();
  return [...underWay.values()].some((attempt) => attempt.isFailing);
}
