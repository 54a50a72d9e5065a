import { hash } from "node:crypto";
import type { Profile } from "./profile.js";

/** A request in the parts that a user would tell apart. */
export interface ModelRequest {
  readonly instructions: unknown;
  readonly input: unknown;
  /** Sampling, tools and the like. */
  readonly settings: unknown;
  readonly rolloutId?: string | number | undefined;
}

// Run files hold these hashes, and cache entries are named by them. Changing one would orphan both.

const sha256 = (value: unknown): string => hash("sha256", JSON.stringify(value));

const sourceOf = ({ endpoint, settings, provider, modelId }: Profile): unknown[] => [
  endpoint,
  settings.cacheKey,
  provider,
  modelId,
];

export function cacheKeyOf(profile: Profile, request: ModelRequest, repeat: number): string {
  const { instructions, input, settings, rolloutId } = request;
  return sha256([sourceOf(profile), instructions, input, settings, repeat, rolloutId]);
}

/** A short hash of each part, so that a later run can say which one changed without the file holding the prompt. */
export function requestDigest(profile: Profile, { instructions, input, settings, rolloutId }: ModelRequest): string {
  const model = [profile.modelId, profile.settings.cacheKey];
  return [sourceOf(profile), model, [instructions], [settings, profile.defaults, rolloutId], [input]]
    .map((part) => sha256(part).slice(0, 8))
    .join(".");
}
