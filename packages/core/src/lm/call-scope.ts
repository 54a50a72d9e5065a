import type { Step, Usage } from "../run/row.js";
import type { LanguageModel } from "./model.js";
import type { Watch } from "./place.js";
import type { Tokens } from "./prices.js";
import { ServedModels } from "./served-models.js";

/** What the evaluator tells model calls. Fields are read only when a model is called, so they may be lazy getters. */
export interface CallContext {
  readonly repeat?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Replaces the model of every `predict` and `chainOfThought` in the scope. Judges keep their own. */
  readonly model?: LanguageModel | undefined;
}

/** Keeps calls within a limit on their cost. */
export interface Allowance {
  /** Waits until a call fits, or stops the scope. The function that it gives ends the call, with its cost if known. */
  reserve(scope: CallScope, model: string, size: number): Promise<(cost?: number) => void>;
  pay(cost: number): void;
}

/** What a run imposes on the calls of one scope. */
export interface Supervision {
  readonly served: ServedModels;
  readonly allowance?: Allowance | undefined;
  /** Nothing may be sent: calls are answered by these earlier steps or by the cache. */
  readonly replay?: readonly Step[] | undefined;
  /** The cache is not asked, though it is told. */
  readonly skipsCache?: boolean | undefined;
  /** For a metric, what the program did. */
  readonly programSteps?: readonly Step[] | undefined;
}

export interface ModelCall extends Tokens {
  readonly model: string | undefined;
  readonly cost: number | undefined;
  /** How old the reply is, if the cache gave it. */
  readonly ageMs?: number | undefined;
}

const sumIfKnown = (total: number | undefined, part: number | undefined): number | undefined =>
  total === undefined || part === undefined ? undefined : total + part;

const NONE: readonly string[] = [];
const NO_USAGE: Usage = { calls: 0, cachedCalls: 0, inputTokens: 0, outputTokens: 0, cost: 0 };

/** A figure that is unknown for any call is unknown for the sum. */
export function sumUsage(before: Usage = NO_USAGE, added: Usage): Usage {
  return {
    calls: sumIfKnown(before.calls, added.calls),
    cachedCalls: sumIfKnown(before.cachedCalls, added.cachedCalls),
    inputTokens: sumIfKnown(before.inputTokens, added.inputTokens),
    outputTokens: sumIfKnown(before.outputTokens, added.outputTokens),
    cost: sumIfKnown(before.cost, added.cost),
  };
}

/** Collects what the model calls of one program call, or of one metric, did and used. */
export class CallScope {
  /** Undefined until a model answers. Cached calls count at their original size, so versions' costs stay comparable. */
  usage: Usage | undefined;
  steps: Step[] | undefined;
  /** What was really paid: the cost of the priced calls that the cache did not answer. */
  spent = 0;
  models: readonly string[] = NONE;
  /** A model that was paid an unknown amount. */
  unpriced: string | undefined;
  unpricedCalls = 0;
  /** The age of the oldest reply that the cache gave. */
  cacheAgeMs: number | undefined;
  /** Whether a reply that was used had reached its token limit. */
  cutOff = false;
  warnings: readonly string[] = NONE;
  /** The addresses of model calls that went round evaldelta, and that nobody has reported the usage of. */
  unseen: string[] | undefined;
  /** Settles when the streams opened so far have been accounted for. */
  streams: Promise<unknown> | undefined;
  /** A reply broke off, and the code may have taken its first part for the whole. Asking again clears it. */
  spoilt: Error | undefined;
  /** Why no row can come of this scope. Set even if the user's code catches or wraps the error. */
  fatal: Error | undefined;
  /** It timed out or the run stopped, so nothing more is sent for it. */
  wasAbandoned = false;
  onStop: (() => void) | undefined;
  callsInFlight = 0;
  /** What its calls wait for before they look in the cache. */
  held: Promise<void> | undefined;
  /** The model that `withModel` last set, for calls whose async context cannot say. */
  chosenModel: LanguageModel | undefined;
  #onLate: ((call: CallScope) => void) | undefined;
  #requests: Map<string, number> | undefined;
  #waited = 0;
  #waiters = 0;
  #waitingSince = 0;

  constructor(
    readonly context: CallContext = {},
    readonly supervision: Supervision = { served: new ServedModels() },
    readonly watch?: Watch,
  ) {}

  /** Its figures are final. Each call that is paid for later goes to `onLate`, in a scope of its own. */
  end(onLate: (call: CallScope) => void = () => {}): void {
    this.#onLate = onLate;
  }

  get isOver(): boolean {
    return this.#onLate !== undefined;
  }

  #late(note: (scope: CallScope) => void): void {
    const scope = new CallScope(this.context, this.supervision);
    note(scope);
    this.#onLate!(scope);
  }

  /** Whether there were model calls and the cache answered them all. */
  get cached(): boolean {
    return this.usage !== undefined && this.usage.cachedCalls === this.usage.calls;
  }

  /** Time lost to rate limits, back-off and refused attempts so far, a wait still under way included. */
  get waitedMs(): number {
    return this.#waited + (this.#waiters > 0 ? performance.now() - this.#waitingSince : 0);
  }

  /** How often this scope has made the request before. */
  countRequest(key: string): number {
    this.#requests ??= new Map();
    const earlier = this.#requests.get(key) ?? 0;
    this.#requests.set(key, earlier + 1);
    return earlier;
  }

  record(call: ModelCall): void {
    if (this.isOver) return void this.#late((scope) => scope.record(call));
    const { model, inputTokens, outputTokens, cost, ageMs } = call;
    const cachedCalls = Number(ageMs !== undefined);
    this.usage = sumUsage(this.usage, { calls: 1, cachedCalls, inputTokens, outputTokens, cost });
    if (ageMs !== undefined) this.cacheAgeMs = Math.max(ageMs, this.cacheAgeMs ?? 0);
    else if (cost !== undefined) this.pay(cost);
    else {
      this.unpriced ??= model ?? "a model";
      this.unpricedCalls++;
    }
    if (model !== undefined && !this.models.includes(model)) this.models = [...this.models, model];
  }

  addStep(step: Step): void {
    this.steps ??= [];
    this.steps.push(step);
  }

  pay(cost = 0): void {
    if (this.isOver) return void this.#late((scope) => scope.pay(cost));
    this.spent += cost;
    this.supervision.allowance?.pay(cost);
  }

  stop(reason: Error): never {
    this.fatal ??= reason;
    this.onStop?.();
    throw this.fatal;
  }

  /** Counts the time from `since` until `pause` settles as waiting. Overlapping waits count once. */
  async wait(pause: Promise<unknown>, since: number = performance.now()): Promise<void> {
    // While nobody waits, #waitingSince is the end of the last wait.
    if (this.#waiters++ === 0) this.#waitingSince = Math.max(since, this.#waitingSince);
    try {
      await pause;
    } finally {
      this.#waited = this.waitedMs;
      this.#waitingSince = performance.now();
      this.#waiters--;
    }
  }
}
