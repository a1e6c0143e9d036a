// The kinds of puzzle that the games bring, and the choices that solving and printing share.
import { choice } from "../parts/controls.js";
import { gamesWith } from "../parts/games.js";

const SIZES = ["3x3", "4x4", "5x5", "6x5", "7x5", "7x6"];
export const GRADES = ["easy", "medium", "hard"];

export const puzzleKinds = () =>
  gamesWith("puzzles").flatMap(({ puzzles }) =>
    Object.entries(puzzles).map(([name, kind]) => ({ name, entries: (attempt) => attempt, ...kind })),
  );

export const kindNamed = (name) => puzzleKinds().find((kind) => kind.name === name);

export function puzzleTitle({ kind, grade }) {
  const name = kindNamed(kind).label.toLowerCase();
  return { easy: `Easy ${name} puzzle`, medium: `Medium ${name} puzzle`, hard: `Hard ${name} puzzle` }[grade];
}

export const sizeChoice = (size, onpick) =>
  choice("Size", [[null, "Usual"], ...SIZES.map((one) => [one, one.replace("x", "×")])], size, onpick);
