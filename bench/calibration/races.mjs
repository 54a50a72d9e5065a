import { readFileSync } from "node:fs";
import { RaceMonitor, testPaired } from "evaldelta/stats";
import { draw } from "../random.mjs";
import { moments } from "./peers.mjs";
import { ucbePick, uniformPick } from "./race-rivals.mjs";
import { averages, covers, demand, percent, printTable } from "./report.mjs";

const EXAMPLES = 1000;
const TRIALS = 1000;
const REQUIRED_SAVING = { 20: 4, 100: 8 };
const ALLOWED_REGRET = 0.0015;
const HEADER = ["Scores", "Versions", "Fewer calls", "Regret: race", "Full grid", "Uniform", "UCB-E"];

/**
 * Versions with known true scores. The rule's constants were chosen on another model, a logistic one.
 * @param shared The chance that a version meets an example with the luck that all share, rather than its own.
 */
function field({ uniform, normal }, size, { level = 0.7, spread = 0.04, shared = 0.6, graded = false }) {
  const truths = Array.from({ length: size }, () => Math.min(0.99, level + spread * normal()));
  const common = draw(EXAMPLES, uniform);
  const versions = truths.map((truth) =>
    common.map((luck) => {
      const roll = uniform();
      const own = roll < shared ? luck : (roll - shared) / (1 - shared);
      return graded ? Math.floor(4 * (truth + 0.6 * (own - 0.5)) + uniform()) / 4 : Number(own < truth);
    }),
  );
  return { truths, versions };
}

function race(versions, examples = EXAMPLES) {
  const monitor = new RaceMonitor(versions.length, examples);
  while (monitor.winner === undefined) monitor.endRound(versions);
  return { pick: monitor.winner, calls: monitor.taken.reduce((total, n) => total + n) };
}

function measure(name, size, sample, isRequired) {
  const [calls, ...regrets] = averages(TRIALS, () => {
    const { truths, versions } = sample();
    const { pick, calls } = race(versions);
    const picks = [
      pick,
      uniformPick(versions, size * EXAMPLES),
      uniformPick(versions, calls),
      ucbePick(versions, calls),
    ];
    return [calls, ...picks.map((each) => Math.max(...truths) - truths[each])];
  });
  const [own, full, uniform, ucbe] = regrets;
  const saving = (size * EXAMPLES) / calls;
  if (isRequired) {
    demand(saving >= REQUIRED_SAVING[size], `the saving of a race of ${size}, ${name}`);
    demand(own - full <= ALLOWED_REGRET, `a pick near the full grid's among ${size}, ${name}`);
    demand(own <= uniform / 2 && own <= ucbe, `less regret than the rivals among ${size}, ${name}`);
  }
  return [name, size, `${saving.toFixed(1)}x`, ...regrets.map((regret) => (100 * regret).toFixed(2))];
}

export function races(random) {
  const cases = [
    ["0/1, spread 4", {}, [20, 100], true],
    ["0/1, spread 4", {}, [3, 8]],
    ["0/1 near 85%, spread 4", { level: 0.85 }, [20]],
    ["0/1, spread 4, no shared luck", { shared: 0 }, [20, 100]],
    ["0/1, spread 1.5", { spread: 0.015 }, [20]],
    ["Five grades, spread 4", { level: 0.5, graded: true }, [20]],
  ];
  const rows = cases.flatMap(([name, model, sizes, isRequired]) =>
    sizes.map((size) => measure(name, size, () => field(random, size, model), isRequired)),
  );
  printTable("Races on 1,000 examples, with none set aside", HEADER, rows);
  confirmations(random);
}

function confirmations(random) {
  const raced = EXAMPLES - Math.round(EXAMPLES / 3);
  const rows = [0, 0.04].map((spread) => {
    const [calls, better, covered, fairBias, fullBias] = averages(2 * TRIALS, () => {
      const { truths, versions } = field(random, 20, { spread });
      const { pick, calls } = race(versions, raced);
      const [a, b] = [0, pick].map((version) => versions[version].subarray(raced));
      const { verdict, difference } = testPaired(a, b);
      const top = uniformPick(versions, 20 * EXAMPLES);
      return [
        calls + (pick === 0 ? 1 : 2) * b.length,
        verdict === "better",
        covers(difference.interval, truths[pick] - truths[0]),
        moments(b).mean - truths[pick],
        moments(versions[top]).mean - truths[top],
      ];
    });
    if (spread === 0) demand(better <= 0.05, "a false winner in at most 5% of races");
    demand(covered >= 0.94, `the coverage after a race with a spread of ${spread}`);
    const saving = `${((20 * EXAMPLES) / calls).toFixed(1)}x`;
    return [100 * spread, saving, ...[better, covered, fairBias, fullBias].map(percent)];
  });
  printTable(
    "Races of 20 versions on 1,000 examples, with a third set aside",
    ["Spread", "Fewer calls", '"Better" %', "Coverage %", "Bias of the pick's score", "Of the full grid's top score"],
    rows,
  );
}

/** Draws versions and examples from a file of real scores. A version's true score is its mean in the file. */
export function realRaces({ uniform }, path) {
  const all = JSON.parse(readFileSync(path, "utf8")).map((scores) => ({ scores, truth: moments(scores).mean }));
  const sample = (size) => {
    const keys = draw(all.length, uniform);
    const chosen = [...keys.keys()].sort((a, b) => keys[a] - keys[b]).slice(0, size);
    const examples = draw(EXAMPLES, () => Math.floor(uniform() * all[0].scores.length));
    return {
      truths: chosen.map((version) => all[version].truth),
      versions: chosen.map((version) => examples.map((example) => all[version].scores[example])),
    };
  };
  const sizes = [8, 20, 100].filter((size) => size <= all.length);
  const rows = sizes.map((size) => measure("Real", size, () => sample(size)));
  if (rows.length > 0) printTable(`Races among ${all.length} versions, on 1,000 of their examples`, HEADER, rows);
}
