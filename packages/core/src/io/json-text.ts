import { InputError } from "../base/input-error.js";
import { quote } from "../base/wording.js";

/** JSON.parse that also takes the bare NaN and Infinity that Python writes. NaN becomes null. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!/NaN|Infinity/.test(text)) throw error;
    return JSON.parse(withoutPythonConstants(text));
  }
}

function withoutPythonConstants(text: string): string {
  const tokens = /\\.|"|NaN|Infinity/g;
  let inString = false;
  return text.replace(tokens, (token) => {
    if (token === '"') inString = !inString;
    if (inString) return token;
    return token === "NaN" ? "null" : token === "Infinity" ? "1e999999" : token;
  });
}

/**
 * Explains why `parseJson` refused a text.
 * @param where The file, line and column of the text's first character.
 */
export function jsonError(text: string, where: { name: string; line: number; column?: boolean }): InputError {
  const strict = withoutPythonConstants(text);
  const position = firstBadCharacter(strict);
  const before = strict.slice(0, position).split("\n");
  const place = `${where.name}, line ${where.line + before.length - 1}`;
  const rest = strict.slice(position);
  if (rest.trim() === "") return cutOff(place, text);
  const column = where.column === false && before.length === 1 ? "" : `, column ${before.at(-1)!.length + 1}`;
  const remedy = /^(\/\/|\/\*|#)/.test(rest)
    ? "JSON has no comments; remove it."
    : rest.startsWith("```")
      ? "Remove the Markdown code fence."
      : /,\s*$/.test(strict.slice(Math.max(0, position - 200), position)) && /^[\]}]/.test(rest)
        ? "Remove the trailing comma before it."
        : "Fix it there, or export the file again.";
  return new InputError(`${place}${column}: not valid JSON at ${quote(rest, 30)}. ${remedy}`);
}

export function cutOff(place: string, ending = ""): InputError {
  const dspyHint = /^\[\{.*": $/s.test(ending)
    ? " DSPy stops here when a metric returns a Prediction: have the metric return its score instead."
    : "";
  return new InputError(
    `${place}: the JSON is cut off in the middle of a value. Finish the run, or export or copy the file again.${dspyHint}`,
  );
}

/** V8 leaves the position out of some messages, so it is found by parsing prefixes. */
function firstBadCharacter(text: string): number {
  let good = 0;
  let bad = text.length + 1;
  while (bad - good > 1) {
    const length = (good + bad) >>> 1;
    if (couldContinue(text.slice(0, length))) good = length;
    else bad = length;
  }
  return good;
}

function couldContinue(prefix: string): boolean {
  try {
    JSON.parse(prefix);
    return true;
  } catch (error) {
    const { message } = error as Error;
    const position = /at position (\d+)/.exec(message)?.[1];
    return (
      message.startsWith("Unexpected end") || (!message.endsWith("valid JSON") && Number(position) >= prefix.length)
    );
  }
}
