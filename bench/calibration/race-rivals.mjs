// Other ways to pick the best version. Each takes the versions' scores, in one random order of the examples.

const indexOfHighest = (values) => values.indexOf(Math.max(...values));

function totalOf(scores, n) {
  let total = 0;
  for (let example = 0; example < n; example++) total += scores[example];
  return total;
}

/** Every version takes the same number of examples. */
export function uniformPick(versions, calls) {
  return indexOfHighest(versions.map((scores) => totalOf(scores, Math.ceil(calls / versions.length))));
}

/** UCB-E: each call goes to the version with the highest mean + √(1 / its calls), and the highest mean wins. */
export function ucbePick(versions, calls) {
  const [totals, counts, bounds] = [0, 0, Infinity].map((value) => new Float64Array(versions.length).fill(value));
  for (let call = 0; call < calls; call++) {
    let next = 0;
    for (let version = 1; version < bounds.length; version++) if (bounds[version] > bounds[next]) next = version;
    totals[next] += versions[next][counts[next]++];
    const n = counts[next];
    bounds[next] = n < versions[next].length ? totals[next] / n + Math.sqrt(1 / n) : -Infinity;
  }
  return indexOfHighest(totals.map((total, version) => total / counts[version]));
}
