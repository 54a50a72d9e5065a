import type { CompareOptions, SummaryOptions, TestOptions } from "../inference/options.js";
import type { PairingOptions, PredictionOptions, ScoreOptions } from "../pairing/options.js";
import type { CalibrateOptions } from "./calibrate.js";
import type { GateOptions } from "./gate-options.js";
import type { PlanWithPilotOptions } from "./plan.js";
import type { RankOptions } from "./rank.js";
import type { TrendOptions } from "./version-history.js";

/** Every option of a question. The compiler refuses a list that has one too few or too many. */
type Names<Options> = Readonly<Record<keyof Options, true>>;

const READING: Names<PairingOptions & Omit<ScoreOptions, "statistic" | keyof PredictionOptions>> = {
  score: true,
  map: true,
  range: true,
  lowerIsBetter: true,
  cluster: true,
  id: true,
  ignore: true,
  repeats: true,
  byPosition: true,
  total: true,
};
const COMMON = { ...READING, alpha: true, seed: true } as const;
const PREDICTIONS: Names<PredictionOptions> = { expected: true, predicted: true };
const FIGURE = { ...COMMON, ...PREDICTIONS, statistic: true } as const;
const TEST: Names<TestOptions> = { strict: true, midP: true };
const LABELS = { labels: true, reference: true } as const;
const compare: Names<CompareOptions> = { ...FIGURE, ...TEST, by: true, examples: true, ...LABELS };

export const OPTION_NAMES: {
  readonly compare: Names<CompareOptions>;
  readonly summarize: Names<SummaryOptions>;
  readonly gate: Names<GateOptions>;
  readonly rank: Names<RankOptions>;
  readonly calibrate: Names<CalibrateOptions>;
  readonly plan: Names<PlanWithPilotOptions>;
  readonly history: Names<TrendOptions>;
} = {
  compare,
  summarize: { ...FIGURE, by: true, examples: true },
  gate: {
    margin: true,
    requireGain: true,
    everySlice: true,
    mustPass: true,
    passIf: true,
    max: true,
    min: true,
    allowIncomplete: true,
    allowMissing: true,
    ...compare,
  },
  rank: { baseline: true, ...FIGURE, ...TEST, examples: true },
  calibrate: { ...LABELS, ...COMMON, examples: true },
  plan: {
    gain: true,
    n: true,
    margin: true,
    discordance: true,
    sd: true,
    rate: true,
    power: true,
    exampleCost: true,
    pilot: true,
    ...PREDICTIONS,
    ...COMMON,
  },
  history: {
    last: true,
    score: true,
    map: true,
    range: true,
    lowerIsBetter: true,
    cluster: true,
    ...PREDICTIONS,
    alpha: true,
    seed: true,
  },
};
