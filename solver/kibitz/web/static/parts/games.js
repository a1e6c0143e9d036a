// The games on the page. Each brings a `page.js`, which docs/adding-a-game.md describes.
import { h } from "./dom.js";

/** By name, in the registry's order. */
export const games = new Map();

const styled = (href) =>
  new Promise((done) => document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done })));

async function load(game) {
  const folder = new URL(`../games/${game.name}`, import.meta.url);
  const { default: parts } = await import(`${folder}/page.js`);
  if (parts.styles) await styled(`${folder}/${parts.styles}`);
  return { ...game, ...parts };
}

export async function loadGames(listed) {
  for (const game of await Promise.all(listed.map(load))) games.set(game.name, game);
}

/** The games that have this part. */
export const gamesWith = (part) => [...games.values()].filter((game) => game[part]);
