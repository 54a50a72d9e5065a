import type { Fields } from "../base/fields.js";
import { asText } from "../base/wording.js";

export interface RowError {
  /** What failed: the program (or its model provider), the metric, or the time limit. */
  readonly kind: "program" | "metric" | "timeout";
  readonly message: string;
  readonly stack?: string;
  /** The scores that failed, when the others are sound. Absent means all of them. */
  readonly scores?: readonly string[];
}

export interface Usage {
  /** Model calls, those answered from the cache included. */
  readonly calls?: number;
  readonly cachedCalls?: number;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  /** In the currency of the prices given. Absent when a price is unknown. */
  readonly cost?: number;
}

export interface ToolCall {
  readonly name: string;
  readonly arguments?: unknown;
}

export const callText = (call: ToolCall): string => `${call.name}(${asText(call.arguments)})`;

/** One model call. Of a call that evaldelta did not track, at most the model is known. */
export interface Step {
  /** Of a judge's call, the metric that made it. */
  readonly metric?: string | undefined;
  readonly model?: string | undefined;
  /** The model that the server said answered. */
  readonly servedModel?: string | undefined;
  /** Hashes of what was sent. */
  readonly request?: string | undefined;
  /** The cache gave the reply. */
  readonly replayed?: boolean | undefined;
  readonly text?: string | undefined;
  readonly toolCalls?: readonly ToolCall[] | undefined;
  /** Such as "length". Absent if the reply ended as it should. */
  readonly finishReason?: string | undefined;
}

/** The result of one version on one example, once. */
export interface Row {
  readonly id?: string | number;
  /** Which sample of the example this is. Rows may share an id only if their repeats differ. */
  readonly repeat?: number;
  /** A row replaces those with the same id and repeat and a lower attempt. Defaults to 0. */
  readonly attempt?: number;
  /** Inputs and labels. Paired rows must agree on every field that both have. */
  readonly example?: Fields;
  readonly prediction?: unknown;
  /** The prediction was more than JSON can hold, such as an instance of a class, so a file has only a likeness of it. */
  readonly inexact?: boolean;
  /** Numbers, booleans or pass/fail words by score name. Null, NaN and "" mean unscored. */
  readonly scores?: Fields;
  /** A metric's or judge's reasoning, by score name. */
  readonly feedback?: Readonly<Record<string, string>>;
  readonly error?: RowError;
  /**
   * Fields to slice or cluster by that are no part of the example's identity.
   * Reports show `expected` as the right answer, and `prompt` if the example has no inputs.
   */
  readonly tags?: Fields;
  readonly latencyMs?: number;
  /** The answer came from a cache, so its latency is not a measurement. */
  readonly cached?: boolean;
  /** The age of the oldest reply that the program got from a cache. */
  readonly cacheAgeMs?: number;
  /** A reply reached its token limit, so the score may be that of half an answer. */
  readonly cutOff?: boolean;
  readonly usage?: Usage;
  readonly judgeUsage?: Usage;
  /** The program's model calls, in the order in which they ended. */
  readonly steps?: readonly Step[];
  readonly judgeSteps?: readonly Step[];
}

/** Whether the program answered, whatever the metrics then made of it. */
export function hasOutput({ error, prediction }: Pick<Row, "error" | "prediction">): boolean {
  return !error || error.kind === "metric" || (error.kind === "timeout" && prediction !== undefined);
}

/** The same for every attempt at one example and repeat. */
export function slotKey({ id, repeat = 0 }: Pick<Row, "id" | "repeat">): string {
  return `${repeat}:${id}`;
}
