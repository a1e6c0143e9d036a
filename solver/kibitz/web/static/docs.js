// Lists each request from the OpenAPI schema, with an example to change and send.
import { button, h, note, row, table } from "./parts/dom.js";
import { patch } from "./parts/patch.js";
import { drawFromStore, passing } from "./store/store.js";

function typeOf(schema) {
  if (schema.const) return JSON.stringify(schema.const);
  const choices = (schema.anyOf ?? schema.oneOf)?.filter(({ type }) => type !== "null");
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  return schema.enum?.join(" | ") ?? choices?.map(typeOf).join(" | ") ?? schema.type ?? "any";
}

const prose = (text = "") => text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));

function fields({ properties, required = [] }) {
  const usual = (name, field) =>
    required.includes(name) ? "required" : (JSON.stringify(field.default ?? undefined) ?? "");
  const rows = Object.entries(properties).map(([name, field]) => [name, typeOf(field), usual(name, field)]);
  return table(["Field", "Type", "Default"], rows, { class: "fields" });
}

/** One field a line. */
function written(example) {
  const lines = Object.entries(example).map(([name, value]) => `  ${JSON.stringify(name)}: ${JSON.stringify(value)}`);
  return lines.length ? `{\n${lines.join(",\n")}\n}` : "{}";
}

/** From the text, since parsing it would round a number over 2^53. */
function indented(json) {
  let depth = 0;
  const line = (step) => {
    depth += step;
    return `\n${" ".repeat(depth)}`;
  };
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\[\]|\{\}|[[\]{}]|[,:] ?/g, (token) => {
    if (token[0] === '"') return JSON.stringify(JSON.parse(token));
    if (token === "[" || token === "{") return token + line(1);
    if (token === "]" || token === "}") return line(-1) + token;
    if (token[0] === ",") return `,${line(0)}`;
    return token[0] === ":" ? ": " : token;
  });
}

async function send(path, body, setReply) {
  setReply({ status: "Waiting…" });
  const started = performance.now();
  try {
    const reply = await fetch(path, { method: "POST", body });
    const text = indented(await reply.text());
    setReply({ status: `${reply.status}, in ${Math.round(performance.now() - started)} ms`, text });
  } catch {
    setReply({ status: "The server does not answer." });
  }
}

/** Requests with one address and game are told apart by the fields that they need. */
function titleOf(path, schema, siblings) {
  const game = schema.properties.game?.const;
  const hasTwin = siblings.some((other) => other !== schema && other.properties.game?.const === game);
  const needed = hasTwin && schema.required?.filter((name) => name !== "game").join(", ");
  return [`POST ${path}`, game, needed].filter(Boolean).join(" · ");
}

function request({ path, schema, title }) {
  const example = written(schema.examples[0] ?? {});
  const [body, setBody] = passing(title, example);
  // An answer is kept under its request, so it leaves when that is changed.
  const [reply, setReply] = passing(`${title} ${body}`);
  const curl = `curl ${location.origin}${path} -d '${body.replace(/\n\s*/g, " ").replaceAll("'", "'\\''")}'`;
  return h(
    "details",
    { class: "card", "data-key": title },
    h("summary", {}, h("code", {}, title), note(prose(schema.description?.split("\n")[0]))),
    fields(schema),
    h(
      "textarea",
      {
        rows: 8,
        spellcheck: "false",
        value: body,
        "aria-label": `Request to ${title}`,
        oninput: ({ target }) => setBody(target.value),
      },
      example,
    ),
    row(
      button("Send", () => send(path, body, setReply), { class: "primary" }),
      button("Back to the example", () => setBody(example), { disabled: body === example }),
    ),
    h(
      "div",
      { class: "stack", role: "status" },
      reply && h("b", {}, reply.status),
      reply?.text && h("pre", { class: "answer", tabindex: 0 }, reply.text),
    ),
    h("details", {}, h("summary", {}, "The same with curl"), h("pre", {}, curl)),
  );
}

const { paths } = await (await fetch("/openapi.json")).json();
const requests = Object.entries(paths).flatMap(([path, { post }]) =>
  post.requestBody.content["application/json"].schema.anyOf.map((schema, _, siblings) => ({
    path,
    schema,
    title: titleOf(path, schema, siblings),
  })),
);
drawFromStore(() => patch(document.querySelector("#requests"), requests.map(request)));
