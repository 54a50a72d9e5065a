import { subscribe } from "node:diagnostics_channel";
import { InputError } from "../base/input-error.js";
import type { CallScope } from "./call-scope.js";
import { currentPlace } from "./place.js";
import { checkAmounts, checkPrices, costOf, type Prices } from "./prices.js";
import { sdkTokens } from "./sdk-reply.js";

/** One model call that went through a client which evaldelta cannot track. */
export interface ReportedUsage {
  readonly model?: string;
  readonly inputTokens?: number | undefined;
  readonly outputTokens?: number | undefined;
  /** The part of `inputTokens` that the provider read from its prompt cache. */
  readonly cachedInputTokens?: number | undefined;
  /** What the call cost, or else `prices` to work that out. */
  readonly cost?: number | undefined;
  readonly prices?: Prices;
}

export function recordUsage(scope: CallScope, usage: ReportedUsage): void {
  const { model, inputTokens, outputTokens, cachedInputTokens, cost, prices } = usage ?? {};
  if ((inputTokens ?? outputTokens ?? cost) === undefined) {
    throw new InputError("recordUsage needs inputTokens and outputTokens, a cost, or both.");
  }
  const amounts = Object.entries({ inputTokens, outputTokens, cachedInputTokens, cost });
  checkAmounts(Object.fromEntries(amounts.filter(([, amount]) => amount !== undefined)));
  checkPrices(prices);
  const tokens = sdkTokens({ usage });
  scope.record({ ...tokens, model, cost: cost ?? costOf(tokens, prices) });
  scope.addStep({ model });
  // One report may cover several requests.
  scope.unseen = undefined;
}

/** Counts each model call that nobody reported, at an unknown cost, so that the row's cost does not look complete. */
export function recordUnseen(scope: CallScope): void {
  for (const _address of scope.unseen ?? []) {
    scope.record({ model: undefined, cost: undefined });
    scope.addStep({});
  }
}

const MODEL_API =
  /(\/(completions|responses|v1\/messages|embeddings|api\/(chat|generate)|converse(-stream)?|language-model)|generateContent)$/i;

interface SentRequest {
  readonly method: string;
  readonly path: string;
  readonly origin?: unknown;
  readonly host?: string;
}

function noteRequest(message: unknown): void {
  const place = currentPlace();
  if (!place || place.call) return;
  const { method, path, origin, host } = (message as { request: SentRequest }).request;
  const [pathname] = path.split("?") as [string];
  if (method !== "POST" || !MODEL_API.test(pathname)) return;
  place.scope.unseen = [...(place.scope.unseen ?? []), `${origin ?? host}${pathname}`];
}

// Node announces the requests of fetch and of node:http on these channels. They are only read.
const CHANNELS = ["undici:request:create", "http.client.request.start"];
let isWatching = false;

/** From now on, a scope learns of the model calls that its code sends through clients of its own. */
export function watchUntrackedCalls(): void {
  if (!isWatching) for (const channel of CHANNELS) subscribe(channel, noteRequest);
  isWatching = true;
}
