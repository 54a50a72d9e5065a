import { Random } from "@evaldelta/stats/resample/random";

/** Pass/fail rows of A and B with these counts of agreement and disagreement. */
export function table({ both = 0, neither = 0, onlyA = 0, onlyB = 0 }, fields = {}, prefix = "q") {
  const pairs = [
    ...Array(both).fill([1, 1]),
    ...Array(neither).fill([0, 0]),
    ...Array(onlyA).fill([1, 0]),
    ...Array(onlyB).fill([0, 1]),
  ];
  return [0, 1].map((side) => pairs.map((pair, index) => ({ id: prefix + index, correct: pair[side], ...fields })));
}

export function joined(...tables) {
  return [0, 1].map((side) => tables.flatMap((each) => each[side]));
}

/** Seeded numbers from 0 to 1. */
export function uniform(seed) {
  const random = new Random(seed);
  const word = new Int32Array(1);
  return () => {
    random.fill(word);
    return (word[0] >>> 0) / 2 ** 32;
  };
}

export const codes = (warnings) => warnings.map(({ code }) => code);

export const excludesZero = ([low, high]) => (low ?? -Infinity) > 0 || (high ?? Infinity) < 0;

/** A gate's outcome, and the code of each thing that holds it back. */
export const held = ({ outcome, checks, everySlice, mustPass, limits }) => [
  outcome,
  ...[...checks, everySlice, mustPass, ...limits].flatMap((check) => codes(check?.blockers ?? [])),
];
