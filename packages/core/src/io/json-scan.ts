import { InputError } from "../base/input-error.js";
import { cutOff } from "./json-text.js";
import { BATCH_BYTES, MAX_NESTING, MAX_ROW_BYTES, rowTooLarge, TOO_DEEP } from "./limits.js";
import { lineAt, readBytes, type Source } from "./source.js";

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
// Setting one bit turns "[" into "{" and "]" into "}".
const BRACKET_BIT = 0x20;
const OPEN = 0x7b;
const CLOSE = 0x7d;

export interface Boundary {
  readonly at: number;
  /** The container ends here; otherwise more of it follows. */
  readonly closes: boolean;
  /** How many of the container's own separators lie before it. */
  readonly passed: number;
}

/**
 * From inside an array or object, finds where it closes or, sooner, its first own separator at or past
 * `notBefore`. It checks no syntax: JSON.parse does that for the text between boundaries.
 */
export function nextBoundary(source: Source, from: number, notBefore: number, stopAt: "," | ":" = ","): Boundary {
  const separator = stopAt === "," ? COMMA : COLON;
  const window = Math.min(BATCH_BYTES, notBefore - from) + 8192;
  const place = (offset: number): string => `${source.name}, line ${lineAt(source, offset)}`;
  let depth = 0;
  let passed = 0;
  let inString = false;
  for (let start = from; start < source.size; ) {
    if (start - notBefore > MAX_ROW_BYTES) throw rowTooLarge(place(notBefore));
    const bytes = readBytes(source, start, start + Math.max(window, Math.min(start - from, 16 * BATCH_BYTES)));
    const { length } = bytes;
    const earliest = notBefore - start;
    let i = 0;
    while (i < length) {
      if (inString) {
        while (i < length) {
          const byte = bytes[i++];
          if (byte === BACKSLASH) i++;
          else if (byte === QUOTE) {
            inString = false;
            break;
          }
        }
        continue;
      }
      const byte = bytes[i]!;
      if (byte === QUOTE) inString = true;
      else if ((byte | BRACKET_BIT) === OPEN) {
        if (++depth > MAX_NESTING) throw new InputError(`${place(start + i)}: ${TOO_DEEP}`);
      } else if ((byte | BRACKET_BIT) === CLOSE) {
        if (depth-- === 0) return { at: start + i, closes: true, passed };
      } else if (byte === separator && depth === 0) {
        if (i >= earliest) return { at: start + i, closes: false, passed };
        passed++;
      }
      i++;
    }
    start += i;
  }
  throw cutOff(place(source.size));
}

/** The offset of the first byte from `from` that is not white space; the size of the source if there is none. */
export function skipSpace(source: Source, from: number): number {
  for (let start = from, window = 256; start < source.size; start += window, window = BATCH_BYTES) {
    const bytes = readBytes(source, start, start + window);
    for (let i = 0; i < bytes.length; i++) if (bytes[i]! > 32) return start + i;
  }
  return source.size;
}
