// The task of sums.py, for the tools that run in Node.
import { writeFileSync } from "node:fs";

export const EXAMPLES = [1, 2, 3, 4, 5, 6, 7, 8].map((n) => ({
  question: `What is ${n} plus ${n}?`,
  answer: String(2 * n),
}));
const asked = new Set();

export function reply(question) {
  const n = Number(/\d+/.exec(question));
  const isAgain = asked.has(n);
  asked.add(n);
  if (n === 4) throw new Error("The model is down.");
  return n === 2 || n === 5 || (n === 7 && isAgain) ? "Many" : String(2 * n);
}

export function report(...figures) {
  writeFileSync("figures.json", JSON.stringify(figures));
}
