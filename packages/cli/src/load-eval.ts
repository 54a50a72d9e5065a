import { once } from "node:events";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { InputError } from "@evaldelta/core/base";
import type { AnyDefinition, Occasion } from "@evaldelta/core/evaluate";
import { redact, shortHash } from "@evaldelta/core/evaluate";
import type { EvalCode, Resolve } from "./eval-code/eval-code.js";
import { notice } from "./notice.js";

export interface EvalFile<Definition> {
  readonly definition: Definition;
  readonly code: EvalCode;
  /** What a run records of the file, and how it speaks to the user. */
  readonly occasion: Occasion;
}

/** @param needed The options of which the file has to give at least one. */
export async function loadEvalFile<Definition extends Partial<AnyDefinition>>(
  path: string,
  needed: readonly (keyof AnyDefinition)[],
): Promise<EvalFile<Definition>> {
  const { exported, text, resolveImport } = await loadModule(path);
  const definition = { ...(exported as Definition) };
  if (needed.every((option) => definition[option] === undefined)) {
    throw new InputError(
      `${path} must end with "export default defineEval({ devset, metric, versions })". "evaldelta init" writes an example.`,
    );
  }
  // Not at the top, where --help would load the parser.
  const { EvalCode } = await import("./eval-code/eval-code.js");
  const code = new EvalCode(realpathSync(path), resolveImport);
  const source = shortHash(text.replaceAll("\r\n", "\n"));
  return { definition, code, occasion: { source, code, codeFiles: code.files, notify: notice } };
}

/** Runs a TypeScript or JavaScript file of the user's, for its default export. */
export async function loadModule(path: string): Promise<{ exported: unknown; text: string; resolveImport: Resolve }> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new InputError(`${path}: no such file. Check the path, or write a starter with "evaldelta init".`);
  }
  const filename = resolve(path);
  const text = readFileSync(filename, "utf8");
  // Not a plain `require`, which a bundler would follow: only the command needs this compiler, never a user's app.
  const { createJiti } = createRequire(import.meta.filename)("./jiti.js") as typeof import("jiti/static");
  const [library, stats] = await Promise.all([import("./index.js"), import("@evaldelta/stats")]);
  // The file gets this very copy of the library, installed beside it or not: usage is counted in module state.
  const jiti = createJiti(filename, {
    fsCache: false,
    virtualModules: { evaldelta: library, "evaldelta/stats": stats },
  });
  let exported: unknown;
  try {
    const loading = Promise.resolve(jiti.evalModule(text, { filename, async: true, forceTranspile: true }));
    exported = await Promise.race([loading.then((loaded) => (loaded as { default?: unknown }).default), stall()]);
  } catch (error) {
    if (process.env.EVALDELTA_DEBUG) throw error;
    const { message = String(error), stack = "" } = (error ?? {}) as Error;
    throw new InputError(`${placeOf(`${message}\n${stack}`) ?? path}: ${redact(message, [])}`);
  }
  const resolveImport: Resolve = (specifier, importer) => {
    if (/^evaldelta($|\/)/.test(specifier)) return undefined;
    return ownFile(jiti.esmResolve(specifier, { parentURL: pathToFileURL(importer), try: true }) ?? "");
  };
  return { exported, text, resolveImport };
}

/** The path that a path or URL stands for, if that is one of the user's own files. */
function ownFile(name: string): string | undefined {
  const path = name.startsWith("file:") ? fileURLToPath(name) : name;
  const isOthers = path.split(sep).includes("node_modules") || dirname(path) === import.meta.dirname;
  return isAbsolute(path) && !isOthers && existsSync(path) && statSync(path).isFile() ? path : undefined;
}

/** The first line of the user's code that an error's message or stack points to. */
function placeOf(trace: string): string | undefined {
  for (const [, name, line] of trace.matchAll(/^\s*(?:at (?:async )?(?:[^/\\\n]*? \()?)?(.+?):(\d+)(?::\d+)?\)?$/gm)) {
    const path = ownFile(name!);
    if (path) return `${relative("", path)}, line ${line}`;
  }
  return undefined;
}

/** With nothing left to wait for, Node would exit with status 0 and no word. */
async function stall(): Promise<never> {
  await once(process, "beforeExit");
  throw new Error("it awaits a promise that never settles. Check its top-level awaits.");
}

/**
 * The command of the evaldelta installed beside an eval file, if that is not the one running. The file's own modules
 * would import that copy, and this one would not see their model calls.
 */
export function projectCommand(path: string): string | undefined {
  try {
    const folder = join(dirname(createRequire(resolve(path)).resolve("evaldelta/package.json")), "dist");
    const isThisCopy = realpathSync(folder) === realpathSync(import.meta.dirname);
    return isThisCopy ? undefined : join(folder, "bin.js");
  } catch {
    return undefined;
  }
}
