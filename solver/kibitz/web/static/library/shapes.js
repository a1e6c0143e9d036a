// Checks the form of what a file holds. A shape is a function that throws, or an object of shapes for its fields.
const kind = (expected, holds) => (value, place) => {
  if (!holds(value)) throw new Error(`${place}: ${value === undefined ? "is missing" : `should be ${expected}`}`);
};

export const text = kind("text", (value) => typeof value === "string");
export const flag = kind("true or false", (value) => typeof value === "boolean");
export const object = kind("a JSON object", (value) => value?.constructor === Object);
export const whole = (least = 0, most = 8e15) =>
  kind(
    `a whole number from ${least} to ${most}`,
    (value) => Number.isInteger(value) && least <= value && value <= most,
  );
export const oneOf = (choices) => kind(choices.join(" or "), (value) => choices.includes(value));
export const key = kind("letters, digits and dashes", (value) => typeof value === "string" && /^[\w-]+$/.test(value));

export function check(shape, value, place) {
  if (typeof shape === "function") return shape(value, place);
  object(value, place);
  for (const [name, field] of Object.entries(shape)) check(field, value[name], `${place}.${name}`);
}

export const optional = (shape) => (value, place) =>
  value === undefined || value === null || check(shape, value, place);

export const listOf = (shape, length) => (items, place) => {
  const isRight = Array.isArray(items) && items.length === (length ?? items.length);
  kind(length ? `a list of ${length}` : "a list", () => isRight)(items, place);
  for (const [index, item] of items.entries()) check(shape, item, `${place}[${index}]`);
};

/** An object of numbers, whatever their names. */
export function numbers(value, place) {
  object(value, place);
  for (const name of Object.keys(value)) kind("a number", Number.isFinite)(value[name], `${place}.${name}`);
}

/** Only the fields that an object's shape names. */
export const cutTo = (shape, value) => Object.fromEntries(Object.keys(shape).map((name) => [name, value[name]]));
