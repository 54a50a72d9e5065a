import { InputError } from "../base/input-error.js";
import { findOnce } from "./findings.js";
import { type Boundary, nextBoundary, skipSpace } from "./json-scan.js";
import { jsonError, parseJson } from "./json-text.js";
import { BATCH_BYTES, IN_MEMORY_BYTES } from "./limits.js";
import { arrayRecords, type Batch, itemBatch, type Records } from "./records.js";
import { decode, lineAt, readBytes, type Source } from "./source.js";

/** Where the parts of a large JSON value lie. Finding this takes a pass over the file; using it does not. */
export type Outline = { readonly start: number; readonly end: number } & (
  | { readonly kind: "small" | "array" | "map" }
  | { readonly kind: "object"; readonly members: readonly (readonly [string, Outline])[] }
);

// An object with more members than this is taken for a map from ids to results.
const MOST_MEMBERS = 200;
const DEEPEST_OUTLINE = 6;

/** Stands in for an array, or a map's entries, too large to parse at once. Read it with `itemsOf` or `entriesOf`. */
class LargeContainer implements Records<unknown> {
  readonly #source: Source;
  readonly #outline: Outline;

  constructor(source: Source, outline: Outline) {
    this.#source = source;
    this.#outline = outline;
  }

  get isMap(): boolean {
    return this.#outline.kind === "map";
  }

  get start(): number {
    return this.#outline.start + 1;
  }

  /** Each element as a function that reads it, with its own large containers left unread. */
  elements(): (() => unknown)[] {
    const source = this.#source;
    const outlines = findOnce(source, `elements at ${this.start}`, () => outlineElements(source, this.start));
    return outlines.map((outline) => () => outlinedValue(source, outline));
  }

  read(at: number): Batch<unknown> {
    const source = this.#source;
    const boundary = nextBoundary(source, at, at + BATCH_BYTES);
    const next = boundary.closes ? undefined : boundary.at + 1;
    const after = boundary.closes ? skipSpace(source, boundary.at + 1) : Number.POSITIVE_INFINITY;
    if (after < this.#outline.end) throw unexpected(source, after);
    const parsed = parseRange(source, at, boundary.at, this.isMap ? "{}" : "[]");
    if (!this.isMap) return itemBatch(parsed as unknown[], next);
    const entries = Object.entries(parsed as object);
    if (entries.length === 0 || entries.length > boundary.passed) return itemBatch(entries, next);
    // JSON.parse keeps only the last of the members that share a key.
    const members = [...membersFrom(source, at, boundary.at)];
    return itemBatch(
      members.map(({ key, start, end }) => [key, parseRange(source, start, end)]),
      next,
    );
  }
}

/** The key of each member of an object, and where its value lies. The text must be known to be valid. */
function* membersFrom(
  source: Source,
  from: number,
  until: number,
): Generator<{ key: string; start: number; end: number }> {
  for (let at = from; at < until; ) {
    const colon = nextBoundary(source, at, at, ":");
    const { at: end, closes } = nextBoundary(source, colon.at + 1, colon.at + 1);
    yield { key: String(parseRange(source, at, colon.at)), start: skipSpace(source, colon.at + 1), end };
    at = closes ? until : end + 1;
  }
}

/** Like `entriesOf`, for a map from ids to results in a document: an id that it lists twice comes twice. */
export function everyEntryOf(map: unknown, document: unknown, source: Source): Records<[string, unknown]> | undefined {
  const entries = entriesOf(map);
  const size = isObject(map) ? Object.keys(map).length : 0;
  if (size === 0) return entries;
  let start = openingBracketOf(source);
  for (const wanted of pathTo(map, document, DEEPEST_OUTLINE)!) {
    start = [...membersFrom(source, start + 1, source.size)].findLast(({ key }) => key === wanted)!.start;
  }
  const { at, passed } = nextBoundary(source, start + 1, Number.POSITIVE_INFINITY);
  return passed < size ? entries : entriesOf(new LargeContainer(source, { kind: "map", start, end: at + 1 }));
}

function pathTo(wanted: unknown, value: unknown, depth: number): string[] | undefined {
  if (value === wanted) return [];
  for (const key of isObject(value) && depth > 0 ? Object.keys(value) : []) {
    const path = pathTo(wanted, (value as Record<string, unknown>)[key], depth - 1);
    if (path) return [key, ...path];
  }
  return undefined;
}

export function openingBracketOf(source: Source): number {
  const start = skipSpace(source, 0);
  // A byte-order mark may come first.
  return start + readBytes(source, start, start + 1024).findIndex((byte) => byte === 0x5b || byte === 0x7b);
}

/** The elements of a JSON array of any size; undefined if the value is not an array. */
export function itemsOf(value: unknown): Records<unknown> | undefined {
  if (value instanceof LargeContainer) return value.isMap ? undefined : value;
  return Array.isArray(value) ? arrayRecords(value) : undefined;
}

/** Like `itemsOf`, for an array of few elements that may each be too large to parse at once. */
export function largeItemsOf(value: unknown): (() => unknown)[] | undefined {
  if (value instanceof LargeContainer) return value.isMap ? undefined : value.elements();
  return Array.isArray(value) ? value.map((item) => () => item) : undefined;
}

/** The entries of a JSON object of any size; undefined if the value is not an object. */
export function entriesOf(value: unknown): Records<[string, unknown]> | undefined {
  if (value instanceof LargeContainer) return value.isMap ? (value as Records<[string, unknown]>) : undefined;
  return isObject(value) ? arrayRecords(Object.entries(value)) : undefined;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof LargeContainer);
}

export function outlineValue(source: Source, start: number, depth = 0): Outline {
  const opening = String.fromCharCode(readBytes(source, start, start + 1)[0] ?? 0);
  // Nothing follows a top-level array, so it needs no pass of its own.
  if (opening === "[" && depth === 0) return { kind: "array", start, end: source.size };
  if ((opening !== "[" && opening !== "{") || depth > DEEPEST_OUTLINE) {
    return { kind: "small", start, end: nextBoundary(source, start, start).at };
  }
  const outline = (opening === "{" && outlineMembers(source, start, depth)) || {
    kind: opening === "[" ? "array" : "map",
    start,
    end: containerEnd(source, start),
  };
  return outline.end - start > IN_MEMORY_BYTES ? outline : { kind: "small", start, end: outline.end };
}

function containerEnd(source: Source, start: number): number {
  for (let at = start + 1; ; ) {
    const boundary = nextBoundary(source, at, at + 16 * BATCH_BYTES);
    at = boundary.at + 1;
    if (boundary.closes) return at;
  }
}

function outlineMembers(source: Source, start: number, depth: number): Outline | undefined {
  const members: [string, Outline][] = [];
  for (let at = start + 1; members.length < MOST_MEMBERS; ) {
    const colon = nextBoundary(source, at, at, ":");
    if (colon.closes) return undefined;
    const key = String(parseRange(source, at, colon.at));
    const value = outlineValue(source, skipSpace(source, colon.at + 1), depth + 1);
    members.push([key, value]);
    const boundary = boundaryAfter(source, value);
    at = boundary.at + 1;
    if (boundary.closes) return { kind: "object", start, end: at, members };
  }
  return undefined;
}

function outlineElements(source: Source, start: number): Outline[] {
  const elements: Outline[] = [];
  for (let at = start, closed = false; !closed; ) {
    elements.push(outlineValue(source, skipSpace(source, at), 1));
    const boundary = boundaryAfter(source, elements.at(-1)!);
    at = boundary.at + 1;
    closed = boundary.closes;
  }
  return elements;
}

function boundaryAfter(source: Source, { end }: Outline): Boundary {
  const boundary = nextBoundary(source, end, end);
  const after = skipSpace(source, end);
  if (after < boundary.at) throw unexpected(source, after);
  return boundary;
}

/** The value an outline describes, with its large containers left unread. */
export function outlinedValue(source: Source, outline: Outline): unknown {
  if (outline.kind === "small") return parseRange(source, outline.start, outline.end);
  if (outline.kind !== "object") return new LargeContainer(source, outline);
  return Object.fromEntries(outline.members.map(([key, member]) => [key, outlinedValue(source, member)]));
}

function parseRange(source: Source, start: number, end: number, brackets = ""): unknown {
  const text = brackets.charAt(0) + decode(readBytes(source, start, end), source.name) + brackets.charAt(1);
  try {
    return parseJson(text);
  } catch {
    throw jsonError(text, { name: source.name, line: lineAt(source, start), column: start === 0 });
  }
}

function unexpected(source: Source, offset: number): InputError {
  return new InputError(
    `${source.name}, line ${lineAt(source, offset)}: unexpected text after a JSON value. Fix it there, or export the file again.`,
  );
}
