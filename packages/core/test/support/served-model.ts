import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { CallScope } from "../../src/lm/call-scope.js";
import { runInScope } from "../../src/lm/place.js";
import { startModelServer } from "./model-server.mjs";

/** Points the cache at an empty folder until the test ends. */
export function temporaryCache() {
  const parent = mkdtempSync(join(tmpdir(), "evaldelta-cache-"));
  const directory = join(parent, "cache");
  vi.stubEnv("EVALDELTA_CACHE_DIR", directory);
  vi.stubEnv("EVALDELTA_CACHE", undefined);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(parent, { recursive: true });
  });
  return directory;
}

/** A loopback model server that closes when the test ends. */
export async function serve(respond) {
  const server = await startModelServer(respond);
  onTestFinished(server.close);
  return server;
}

export async function inScope(task, context = {}) {
  const scope = new CallScope(context);
  return { result: await runInScope(scope, task), scope };
}
