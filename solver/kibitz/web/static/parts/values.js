// Small helpers for numbers, words and lists.
export const percent = (share) => `${Math.round(share * 100)}%`;
export const minus = (number) => String(number).replaceAll("-", "−");
export const signed = (number) => minus(`${number > 0 ? "+" : ""}${number}`);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const inWords = (items) => [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" and ");
export const anySeed = () => Math.floor(Math.random() * 2 ** 31);

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const replaced = (list, place, item) => list.map((old, index) => (index === place ? item : old));
export const toggled = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** As JSON that does not depend on the order of fields, which another program may have changed in a file. */
export const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object
      ? Object.fromEntries(Object.entries(part).sort(([one], [other]) => (one < other ? -1 : 1)))
      : part,
  );

/** A pile is a list where it is known, and a count where it is hidden. */
export const size = (pile) => pile?.length ?? pile ?? 0;
export const listed = (pile) => (Array.isArray(pile) ? pile : []);

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}

/** A number that stands for a text, and for the one that `before` stands for. */
export function digest(text, before = 0) {
  const LARGE_PRIME = 35_184_372_088_777; // Times 131, it is still a safe integer.
  let hash = before;
  for (let index = 0; index < text.length; index++) hash = (hash * 131 + text.charCodeAt(index)) % LARGE_PRIME;
  return hash;
}
