import { count } from "@evaldelta/core/base";
import type { Preferences } from "@evaldelta/core/results";
import type { Block, Report } from "./blocks.js";
import { standingAlone } from "./blocks.js";
import { comparisonReport } from "./comparison.js";
import { gateReport } from "./gate.js";

/** The report of the comparison, or of its gate, led by the judge's tally. */
export function preferencesReport(preferences: Preferences): Report {
  const { wins, ties, losses, identical, orderDisagreements, unjudged, comparison, gate, verdict } = preferences;
  const [first, ...rest] = (gate ? gateReport(gate) : comparisonReport(comparison)).blocks;
  const lead = first as Extract<Block, { type: "verdict" }>;
  const tally = `B has ${count(wins, "win")}, ${count(ties, "tie")} and ${count(losses, "loss", "losses")}.`;
  const finding = { better: "B is preferred", worse: "A is preferred" }[verdict as string] ?? lead.label;
  const judged = wins + ties + losses - identical;
  const sentences = [
    'A win needs the judge to pick the same output in both orders. "preferred" is the share of examples that a version won.',
    ...(identical > 0 ? [`The outputs were identical in ${count(identical, "tie")}.`] : []),
    ...(orderDisagreements > 0
      ? [`In ${count(orderDisagreements, "tie")} the judge changed its mind with the order.`]
      : []),
  ];
  const caveats = [
    ...(unjudged > 0 ? [`The judge failed on ${count(unjudged, "pair")}. Ask again to retry only those.`] : []),
    ...(2 * orderDisagreements > judged
      ? [
          "The judge mostly goes by the order of the outputs, so its ties say little. Try a stronger model or a clearer criterion.",
        ]
      : []),
    ...lead.caveats,
  ];
  const blocks: Block[] = [
    { ...lead, label: gate ? lead.label : finding, text: `${tally} ${standingAlone(lead)}`, caveats },
    rest[0]!,
    { type: "sentences", sentences },
    ...rest.slice(1),
  ];
  return { data: preferences, blocks };
}
