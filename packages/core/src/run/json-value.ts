import { inspect } from "node:util";
import { isPlainObject } from "../base/fields.js";

function representable(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object") return value;
  if (value instanceof Map || value instanceof Set) return [...value];
  return value instanceof Error || value instanceof RegExp ? String(value) : value;
}

/** Any value as JSON. What JSON cannot hold, such as a cycle, becomes a description in a string. */
export function jsonOf(value: unknown): string {
  try {
    const text = typeof value === "object" ? JSON.stringify(value, representable) : JSON.stringify(value);
    if (text !== undefined) return text;
  } catch {
    // Described below.
  }
  return JSON.stringify(inspect(value, { depth: 4, breakLength: Infinity, customInspect: false }));
}

const DEEPEST_DATA = 50;

/** Whether a value is the same after it has been written as JSON and read back. */
export function survivesJson(value: unknown, depth = 0): boolean {
  if (value == null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return true;
  const isData = depth < DEEPEST_DATA && (Array.isArray(value) || isPlainObject(value));
  return isData && Object.values(value).every((member) => survivesJson(member, depth + 1));
}
