// A step's `request` is a short hash of each of these, joined by dots.
const PARTS = ["address", "model", "instructions", "settings", "input"] as const;

export type RequestPart = (typeof PARTS)[number];

export const partOf = (digest: string, part: RequestPart): string => digest.split(".")[PARTS.indexOf(part)]!;

export function differingParts(first: string, second: string): RequestPart[] {
  const parts = PARTS.filter((part) => partOf(first, part) !== partOf(second, part));
  // The address covers the model and its default settings too.
  return parts.includes("model") || parts.includes("settings") ? parts.filter((part) => part !== "address") : parts;
}
