import { count, withCommas } from "@evaldelta/core/base";
import type { Gate, GateCheck, GateOutcome, Warning } from "@evaldelta/core/results";
import { conditionsOf, shownComparison } from "@evaldelta/core/results";
import { rightAligned } from "./adjusted.js";
import type { Block, Report, Tone } from "./blocks.js";
import { comparedClassBlocks } from "./classes.js";
import {
  changedExampleBlocks,
  changesSentence,
  comparedAnalysisBlocks,
  comparisonFormat,
  scoreTable,
} from "./comparison.js";
import { sourceFootnote } from "./footnote.js";
import { percentileSentences } from "./further-scores.js";
import {
  conditionFindings,
  failedExampleBlocks,
  limitBlocks,
  limitNextStep,
  limitWarnings,
} from "./gate-conditions.js";
import { heldBackSentences } from "./held-back.js";
import { newExampleBlocks } from "./new-examples.js";
import { percentage } from "./numbers.js";
import { caveatsOf, hasOnlyErrors, ONLY_ERRORS, warningBlocks } from "./phrases.js";
import { comparedSliceBlocks } from "./slices.js";

const OUTCOME_TONES: Record<GateOutcome, Tone> = { pass: "good", fail: "bad", inconclusive: "neutral" };
const LABELS: Record<GateOutcome, string> = {
  pass: "Gate passed",
  fail: "Gate failed",
  inconclusive: "Gate inconclusive",
};

/** The gate's own warnings that change what its outcome means. */
const CAVEATS = ["ungated-regression", "new-examples-errored", "new-examples-unscored"];

export function gateReport(gate: Gate): Report {
  const { outcome, checks, everySlice, mustPass, limits, ungated } = gate;
  const first = ungated ?? checks[0]!.comparison;
  const shown = shownComparison(gate);
  const conditions = conditionsOf(gate);
  const blockers = distinct([...checks, ...conditions].flatMap((check) => check.blockers));
  const others = checks.slice(1).map(({ comparison }) => comparison);
  const ofScores = [first, ...others]
    .flatMap(({ warnings }) => warnings)
    // The verdict itself names the slices that fail.
    .filter(({ code }) => !(code === "slice-regression" && everySlice?.outcome === "fail"));
  const warnings = distinct([...gate.warnings, ...ofScores, ...limitWarnings(limits, ofScores)]).filter(
    ({ message }) => !blockers.some((blocker) => blocker.message === message),
  );
  const isOwnCaveat = ({ code }: Warning): boolean => CAVEATS.includes(code);
  const named = (check: GateCheck, text: string): string =>
    checks.length + conditions.length > 1 ? `On ${check.metric}, ${text}` : text;
  const findings = [
    ...checks.map((check) => ({ outcome: check.outcome, text: named(check, finding(check)) })),
    ...conditionFindings(gate, first),
  ];
  const sentences = [
    // What did not decide the outcome still has to be met.
    ...(conditions.length > 0 ? findings.filter((each) => each.outcome !== outcome).map(({ text }) => text) : []),
    ...checks.flatMap((check) => nextStep(check).map((text) => named(check, text).replace(/^a/, "A"))),
    ...limits.flatMap(limitNextStep),
    ...(ungated ? ["B − A is shown for information. With no --margin, B is not held to A's score."] : []),
    ...percentileSentences(
      first,
      [first, ...others, ...limits].map(({ metric }) => metric),
    ),
  ];
  const blocks: Block[] = [
    {
      type: "verdict",
      tone: OUTCOME_TONES[outcome],
      label: LABELS[outcome],
      text: findings.flatMap((each) => (each.outcome === outcome ? each.text : [])).join(" "),
      caveats: [
        ...[...blockers, ...warnings.filter(isOwnCaveat)].map(({ message }) => message),
        ...caveatsOf(warnings),
      ],
    },
    checks.length > 1 ? checkTable(checks) : scoreTable(first),
    ...(sentences.length > 0 ? [{ type: "sentences", sentences } as const] : []),
    ...limitBlocks(limits, first.alpha),
    ...newExampleBlocks(gate.newExamples, first.alpha),
    ...comparedClassBlocks(first),
    ...comparedSliceBlocks(first, comparisonFormat(first), everySlice),
    ...warningBlocks(warnings.filter((warning) => !isOwnCaveat(warning))),
    ...failedExampleBlocks(mustPass),
    ...changedExampleBlocks(shown, "broke"),
    ...(outcome === "pass" ? [] : comparedAnalysisBlocks(shown)),
    sourceFootnote(first, [first.a, first.b], others),
  ];
  return { data: gate, blocks };
}

function distinct(warnings: readonly Warning[]): Warning[] {
  return warnings.filter(({ message }, index) => warnings.findIndex((other) => other.message === message) === index);
}

function finding({ outcome, margin, blockers, comparison }: GateCheck): string {
  const { difference, lowerIsBetter, n, judge } = comparison;
  const format = comparisonFormat(comparison);
  const [worst, best] = lowerIsBetter ? difference.interval.toReversed() : difference.interval;
  const change = (limit: number): string =>
    `${format.amount(limit)} ${limit > 0 !== lowerIsBetter ? "better" : "worse"}`;
  const allowed = margin > 0 ? `the margin of ${format.round(margin)}` : undefined;
  const sample = count(n, "example") + (judge ? ` with ${withCommas(judge.labelled)} labelled` : "");
  if ([comparison.a, comparison.b].every(hasOnlyErrors)) return ONLY_ERRORS;
  if (outcome === "fail") {
    return `B is at least ${change(best!)}, ${allowed ? `beyond ${allowed}` : "and it has to be better"}.`;
  }
  if (outcome === "pass" || blockers.length > 0) {
    const isGain = worst! > 0 !== lowerIsBetter && worst !== 0;
    const shown = isGain ? `B is at least ${change(worst!)}` : `B is at worst ${change(worst!)}, within ${allowed}`;
    return outcome === "pass" ? `${shown}.` : `${shown}, but that is not enough to pass.`;
  }
  const span =
    worst === null || best === null ? "" : ` B could be anywhere from ${change(worst!)} to ${change(best!)}.`;
  return `${sample} cannot show whether B is ${allowed ? `within ${allowed}` : "better"}.${span}`;
}

function nextStep({ outcome, margin, blockers, examplesNeeded, heldBack, comparison }: GateCheck): string[] {
  // Blockers, and the warning that there is no valid test, give their own remedy.
  if (
    outcome !== "inconclusive" ||
    blockers.length > 0 ||
    comparison.test.method === "none" ||
    hasOnlyErrors(comparison.b)
  )
    return [];
  if (heldBack) {
    const seen = `${changesSentence(comparison)} On the examples seen it would ${heldBack.outcome}.`;
    return [heldBackSentences(heldBack, comparison, comparisonFormat(comparison), seen, "that").join(" ")];
  }
  if (examplesNeeded !== null) {
    const examples = count(examplesNeeded, comparison.judge ? "labelled example" : "example");
    return [`about ${examples} in all would settle it, if the difference stays as it is.`];
  }
  const why = comparison.difference.interval.includes(null)
    ? "any estimate of the examples needed would be a guess, as these show too little of the noise. Add examples, or pass --range."
    : `adding examples is unlikely to settle it, as B is right at ${margin > 0 ? "the margin" : "A's score"}.`;
  return [why];
}

function checkTable(checks: readonly GateCheck[]): Block {
  const interval = `${percentage(1 - checks[0]!.comparison.alpha)} interval`;
  return {
    type: "table",
    columns: [
      { title: "", align: "left" },
      ...rightAligned("n", "A", "B", "B − A", interval, "has to be"),
      { title: "", align: "left" },
    ],
    rows: checks.map(({ metric, outcome, margin, comparison }) => {
      const { a, b, n, difference, lowerIsBetter, judge } = comparison;
      const format = comparisonFormat(comparison);
      return {
        cells: [
          judge ? `${metric} (corrected)` : metric,
          withCommas(n),
          format.score(a.value),
          format.score(b.value),
          format.signed(difference.value),
          format.interval(difference.interval, true),
          lowerIsBetter ? `< ${format.signed(margin)}` : `> ${format.signed(-margin)}`,
          outcome,
        ],
      };
    }),
  };
}
