import { InputError } from "@evaldelta/core/base";
import type { AnyDefinition } from "@evaldelta/core/evaluate";
import { withOverrides } from "@evaldelta/core/evaluate";
import { splitDirection } from "@evaldelta/core/questions";
import type { Command } from "commander";
import {
  collect,
  positiveAmount,
  positiveWholeNumber,
  probability,
  shardNumber,
  share,
  writtenAmount,
} from "./flag-values.js";
import {
  addExamplesFlag,
  addFigureFlags,
  addOutputFlags,
  addSliceFlag,
  addTestFlags,
  type SharedFlags,
} from "./shared-flags.js";

export const DEFAULT_OUT = "runs";

export interface CallFlags {
  readonly concurrency?: number;
  readonly timeoutMs?: number;
  readonly maxErrors?: number;
  readonly maxCost?: number;
  readonly traceback?: boolean;
  readonly quiet?: boolean;
}

type CallOptions = Pick<
  AnyDefinition,
  "concurrency" | "timeoutMs" | "maxErrors" | "maxCost" | "provideTraceback" | "displayProgress"
>;

export interface RunFlags extends Omit<SharedFlags, "repeats">, CallFlags {
  readonly score?: string | readonly string[];
  readonly baseline?: string;
  readonly out?: string;
  readonly note?: string;
  readonly resume?: boolean;
  readonly retryErrors?: boolean;
  readonly keepRows?: boolean;
  readonly overwrite?: boolean;
  readonly only?: readonly string[];
  readonly limit?: number;
  readonly dryRun?: boolean;
  readonly repeats?: number;
  readonly shard?: { index: number; count: number };
  readonly race?: boolean;
  readonly confirm?: number;
  readonly stopEarly?: boolean;
  readonly gain?: string;
  readonly discordance?: number;
  readonly sd?: number;
  readonly power?: number;
}

export function addRunFlags(command: Command): Command {
  command
    .optionsGroup("Run files:")
    .option("--out <folder>", `where each version's file goes (default: ${DEFAULT_OUT})`)
    .option("--note <text>", "say what this run tries; reports and the history show it")
    .option("--resume", "keep the rows that the files hold and do only the missing work")
    .option("--retry-errors", "resume, and run what failed again")
    .option("--keep-rows", "resume, and keep the rows although a version or metric has changed")
    .option("--overwrite", "replace the latest run, instead of keeping it in the history")
    .optionsGroup("Running:")
    .option("--only <version>", "run only this version (may be repeated)", collect)
    .option("--limit <count>", "run only this many examples, chosen at random by --seed", positiveWholeNumber)
    .option("--dry-run", "estimate calls, cost and time from a few examples")
    .option("--repeats <count>", "samples of each example (default: 1)", positiveWholeNumber)
    .option("--shard <i/n>", "run only this part of the devset, such as 2/8", shardNumber);
  return addCallFlags(command)
    .optionsGroup("Races:")
    .option("--race", "pick the best of three or more versions, dropping those that fall behind")
    .option("--confirm <share>", "the examples set aside to test the pick; 0 for none (default: a third)", share)
    .optionsGroup("Early stopping:")
    .option("--stop-early", "stop once the answer is known or the gain is out of reach")
    .option("--gain <amount>", "the smallest gain worth detecting, such as 3%", writtenAmount)
    .option(
      "--discordance <share>",
      "the expected share of examples on which 0/1 scores differ (default: 20%)",
      positiveAmount,
    )
    .option("--sd <amount>", "the expected standard deviation of the differences, for other scores", positiveAmount)
    .option("--power <share>", "the wanted chance of detecting the gain (default: 80%)", probability);
}

/** For every command that calls models. */
export function addCallFlags(command: Command): Command {
  return command
    .optionsGroup("Calls:")
    .option("--concurrency <count>", "rows under way at once (default: 8)", positiveWholeNumber)
    .option("--timeout-ms <ms>", "the limit for one call of a program or metric (default: 300000)", positiveWholeNumber)
    .option("--max-errors <count>", "stop when a version has this many errors (default: 10)", positiveWholeNumber)
    .option("--max-cost <amount>", "stop before spending more, in the currency of the models' prices", positiveAmount)
    .option("--traceback", "print and keep the stack trace of each error")
    .option("--quiet", "show no progress");
}

export function callOptions(flags: CallFlags, displayProgress = true): CallOptions {
  const { concurrency, timeoutMs, maxErrors, maxCost, traceback: provideTraceback, quiet } = flags;
  return { concurrency, timeoutMs, maxErrors, maxCost, provideTraceback, displayProgress: displayProgress && !quiet };
}

/** For the report that follows a run or a merge. */
export function addReportFlags(command: Command): Command {
  for (const add of [addFigureFlags, addSliceFlag, addTestFlags, addOutputFlags, addExamplesFlag]) add(command);
  return command;
}

/** Flags win over the eval file. */
export function applyFlags(definition: AnyDefinition, flags: RunFlags): AnyDefinition {
  const { out, resume, retryErrors, keepRows, overwrite, note, only, limit, seed, repeats, shard } = flags;
  return withOverrides(definition, {
    ...callOptions(flags, definition.displayProgress),
    note,
    only,
    limit,
    seed,
    repeats,
    shard,
    out: out ?? definition.out ?? DEFAULT_OUT,
    resume: resume ?? (overwrite && false),
    overwrite: overwrite ?? ((resume || retryErrors || keepRows) && false),
    retryErrors,
    keepRows,
    ...raceOptions(definition, flags),
    lowerIsBetter: statedDirection(flags),
    stopEarly: flags.baseline === undefined ? stopEarlyOptions(definition, flags) : undefined,
  });
}

/** The run records it, so that no later command has to be told again. */
export function statedDirection({ score, lowerIsBetter }: RunFlags): AnyDefinition["lowerIsBetter"] {
  if (score === undefined) return lowerIsBetter;
  const stated = [score].flat().flatMap((text) => {
    const { name, lowerIsBetter: lower = lowerIsBetter } = splitDirection(text);
    return lower === undefined ? [] : [[name, lower] as const];
  });
  return stated.length > 0 ? Object.fromEntries(stated) : undefined;
}

function raceOptions(definition: AnyDefinition, flags: RunFlags): Pick<AnyDefinition, "race" | "confirm"> {
  const { race = definition.race, confirm, score, cluster } = flags;
  if (!race || (score ?? cluster) === undefined) return { race, confirm };
  throw new InputError("A race goes by the headline metric on independent examples. Leave out --score and --cluster.");
}

function stopEarlyOptions({ stopEarly: stated }: AnyDefinition, flags: RunFlags): AnyDefinition["stopEarly"] {
  const { stopEarly, gain, discordance, sd, power, range, alpha, seed } = flags;
  if (!stopEarly && !stated) {
    if ((gain ?? discordance ?? sd ?? power) === undefined) return undefined;
    throw new InputError("--gain, --discordance, --sd and --power plan for early stopping. Add --stop-early.");
  }
  if (flags.score !== undefined || flags.cluster !== undefined) {
    throw new InputError(
      "Early stopping watches the headline metric on independent examples. Leave out --score and --cluster.",
    );
  }
  const options = withOverrides({ ...stated }, { gain, discordance, sd, power, range, alpha, seed });
  if (options.gain !== undefined) return { ...options, gain: options.gain };
  throw new InputError("--stop-early needs the smallest gain worth detecting, as in --gain 3%.");
}
