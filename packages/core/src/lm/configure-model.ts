import { checkOptionNames } from "../base/known-options.js";
import { routingHeaders } from "./endpoint.js";
import type { CallError } from "./failure.js";
import type { GenerateOptions, GenerateResult, LanguageModel, Part, StreamPart } from "./model.js";
import {
  checkSettings,
  MODEL_SETTINGS,
  type ModelProfile,
  type ModelSettings,
  profileOf,
  profiles,
} from "./profile.js";
import { relay, streamOf } from "./relay.js";
import { generate, resultOfStream, sdkReply } from "./sdk-reply.js";
import { CallFailure } from "./send.js";
import { TrackedCall } from "./tracked-call.js";
import { brokenOff, WireReply } from "./wire-reply.js";

interface Streamed {
  readonly stream: ReadableStream<StreamPart>;
}

type FullModel = LanguageModel & { supportedUrls?: unknown; doStream(options: GenerateOptions): Promise<Streamed> };

/** The same AI SDK model, with its calls counted, cached, paced and retried. */
export function configureModel<Model extends LanguageModel>(model: Model, settings: ModelSettings = {}): Model {
  checkOptionNames("configureModel", settings, MODEL_SETTINGS);
  const profile = profileOf(model);
  return trackedModel({ ...profile, settings: { ...profile.settings, ...settings } }) as Model;
}

export function trackedModel(profile: ModelProfile): LanguageModel {
  checkSettings(profile.settings);
  const bare = profile.bare as FullModel;
  const model = {
    ...bare,
    specificationVersion: bare.specificationVersion,
    provider: bare.provider,
    modelId: bare.modelId,
    get supportedUrls(): unknown {
      return bare.supportedUrls ?? {};
    },
    doGenerate: (options: GenerateOptions) => trackGenerate(profile, options).catch(rethrowForSdk),
    doStream: (options: GenerateOptions) => trackStream(profile, options).catch(rethrowForSdk),
  };
  profiles.set(model, profile);
  return model;
}

/** Users catch the provider's own error. One that the SDK would retry is kept from it: that has been done. */
function rethrowForSdk(error: unknown): never {
  const last = error instanceof CallFailure ? (error.last() as CallError | undefined) : undefined;
  throw last?.isRetryable === false ? last : error;
}

function callFor(profile: ModelProfile, options: GenerateOptions, stream: true | undefined): TrackedCall {
  const { prompt, abortSignal: signal, headers = {}, ...settings } = options;
  const request = {
    instructions: prompt.filter(({ role }) => role === "system"),
    input: prompt.map((message) => (message.role === "system" ? null : message)),
    settings: { ...settings, headers: routingHeaders(Object.entries(headers)), stream },
  };
  return new TrackedCall(profile, request, { signal });
}

/** JSON cannot hold a file's bytes. */
const canBeKept = (parts: readonly Part[]): boolean => !parts.some(({ type }) => /file$|^error$/.test(type));

async function trackGenerate(profile: ModelProfile, options: GenerateOptions): Promise<unknown> {
  const call = callFor(profile, options, undefined);
  if (call.scope.held) await call.scope.held;
  const stored = call.recall();
  if (stored) {
    call.record(stored);
    return stored.payload;
  }
  const { result, reply } = await call.send((abortSignal) => generate(profile.bare, { ...options, abortSignal }));
  call.record(reply);
  const { id, modelId, body } = result.response ?? {};
  const kept: GenerateResult & { request: undefined } = {
    ...result,
    request: undefined,
    response: { id, modelId, body },
  };
  if (canBeKept(result.content)) call.keep(reply, kept);
  return result;
}

async function trackStream(profile: ModelProfile, options: GenerateOptions): Promise<unknown> {
  const call = callFor(profile, options, true);
  if (call.scope.held) await call.scope.held;
  const stored = call.recall();
  if (stored) {
    call.record(stored);
    return { stream: streamOf(stored.payload as StreamPart[]) };
  }
  // Specification v2 gives an aborted reply the finish reason "unknown". Only the provider's own events tell.
  const raw = profile.bare.specificationVersion === "v2" && { includeRawChunks: true };
  const result = await call.send((abortSignal) =>
    (profile.bare as FullModel).doStream({ ...options, ...raw, abortSignal }),
  );
  const wire = new WireReply();
  const parts: StreamPart[] = [];
  const stream = relay(call, result.stream, {
    pass(part) {
      if (part.type === "raw") wire.add(part.rawValue);
      if (part.type === "raw" && !options.includeRawChunks) return [];
      // A time would come back from the cache as text.
      parts.push(part.type === "response-metadata" ? { type: part.type, id: part.id, modelId: part.modelId } : part);
      return [part];
    },
    end(isWhole) {
      const reply = sdkReply(resultOfStream(parts));
      call.record(reply);
      if (!isWhole) return;
      if (wire.problem || (reply.finishReason ?? "error") === "error") {
        const { error } = (parts.find(({ type }) => type === "error") ?? {}) as { error?: CallError | string };
        // The SDK hands over the text so far as if it were the answer, and version 5 hangs on a stream that throws.
        call.scope.spoilt = call.failure(
          wire.problem ?? (typeof error === "string" ? error : error?.message) ?? brokenOff("error"),
        );
      } else if (canBeKept(parts) && reply.finishReason !== "unknown") call.keep(reply, parts);
    },
  });
  return { ...result, stream };
}
