import type { Paired, PairedSide } from "../pairing/pair.js";
import { combineCells } from "../run/groups.js";
import { textIdentity } from "../run/identity.js";
import type { StoredBaseline } from "../run/meta.js";
import type { Run } from "../run/run.js";

// A run that stopped once its gate was settled left examples unrun by chance. Those that its devset lacks are lost.

/** How the examples of A and B overlap. */
export interface ExampleOverlap {
  readonly onlyA: number;
  readonly onlyB: number;
  readonly shared: number;
}

export function stoppedAtGate({ meta: { earlyStopping, stop } }: Run): boolean {
  return earlyStopping?.baseline !== undefined && stop !== undefined && stop.state !== "cap";
}

/** What a later gate needs to know of A, taken from a pairing with all of B's devset. */
export function describeBaseline(paired: Paired): StoredBaseline {
  const [a, b] = paired.sides as [PairedSide, PairedSide];
  const scores = hashOf(a.scores);
  return { examples: examplesHash(paired), scores, onlyInBaseline: a.unpaired, onlyInDevset: b.unpaired };
}

/** As it would be if B had not stopped at its gate, where that can be known. Otherwise as it is. */
export function overlapOf(paired: Paired): ExampleOverlap {
  const [a, b] = paired.sides as [PairedSide, PairedSide];
  const seen = { onlyA: a.unpaired, onlyB: b.unpaired, shared: paired.n };
  const { earlyStopping, devset, removed } = b.run.meta;
  if (!stoppedAtGate(b.run) || removed) return seen;
  const { baseline, design } = earlyStopping!;
  if (devset?.fingerprint !== undefined && devset.fingerprint === a.run.meta.devset?.fingerprint) {
    const shared = paired.matched.sides[0]!.groups.count;
    return { onlyA: 0, onlyB: Math.max(b.unpaired, (devset.size ?? design.cap) - shared), shared };
  }
  const { examples, onlyInBaseline, onlyInDevset } = baseline!;
  if (examples !== examplesHash(paired)) return seen;
  return { onlyA: onlyInBaseline, onlyB: onlyInDevset, shared: design.cap - onlyInDevset };
}

function examplesHash({ matched }: Paired): string {
  const { key } = matched.identification;
  return hashOf(key.length > 0 ? combineCells(key.map(({ columns }) => columns[0]!.cells)).toSorted() : []);
}

function hashOf(values: Float64Array | readonly number[]): string {
  return textIdentity(values.join()).toString();
}
