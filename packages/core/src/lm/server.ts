import { type CallError, mentions } from "./failure.js";
import { Throttle } from "./throttle.js";

/** What this process has learnt of one model at one address. */
export class Server {
  readonly throttle: Throttle = new Throttle();
  readonly #accepts = new Map<string, boolean>();

  /** Sends a request with a feature that not every server has. If this one refuses, it goes without, now and later. */
  async preferring<Result>(
    feature: string,
    send: (withFeature: boolean) => Promise<Result>,
    isRefusal: (error: CallError) => boolean,
  ): Promise<Result> {
    if (this.#accepts.get(feature) === false) return send(false);
    try {
      const result = await send(true);
      this.#accepts.set(feature, true);
      return result;
    } catch (error) {
      if (this.#accepts.get(feature) || !error || !isRefusal(error)) throw error;
    }
    // Only success without the feature shows that the feature was at fault.
    const result = await send(false);
    if (!this.#accepts.has(feature)) this.#accepts.set(feature, false);
    return result;
  }

  /** OpenAI's reasoning models refuse max_tokens, the only name for the limit that Ollama documents. */
  namingLimit<Result>(send: (name: string) => Promise<Result>): Promise<Result> {
    return this.preferring(
      "max_tokens",
      (isTaken) => send(isTaken ? "max_tokens" : "max_completion_tokens"),
      (error) => mentions(error, /max_completion_tokens/),
    );
  }
}

const shared = new Map<string, Server>();

/** Providers count requests per model, however many times the user's code constructs it. */
export function serverFor(endpoint: string | undefined, modelId: string): Server {
  if (endpoint === undefined) return new Server();
  const name = `${endpoint}\n${modelId}`;
  if (!shared.has(name)) shared.set(name, new Server());
  return shared.get(name)!;
}
