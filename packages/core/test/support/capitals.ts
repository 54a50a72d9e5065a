// The tiny task that every made-up result file is of.

export const CAPITALS = [
  ["Peru", "Lima"],
  ["Kenya", "Nairobi"],
  ["Nepal", "Kathmandu"],
  ["Fiji", "Suva"],
];

/** One value for each outcome in a text such as "1101", where 1 is a right answer and 0 a wrong one. */
export function each(outcomes, make) {
  return [...outcomes].map((outcome, index) => {
    const [country, capital] = CAPITALS[index];
    const right = outcome === "1";
    return make({ index, question: `Capital of ${country}?`, capital, right, answer: right ? capital : "Paris" });
  });
}
