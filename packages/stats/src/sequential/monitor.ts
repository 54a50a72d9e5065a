import { check } from "../check.js";
import { twoSided } from "../interval.js";
import type { PValue } from "../types.js";
import { checkDesign, type SequentialDesign } from "./design.js";
import { Wealth } from "./wealth.js";

/** "futile": the planned gain is out of reach. "cap": the run is complete, and the ordinary test decides. */
export type SequentialState = "continue" | "better" | "worse" | "futile" | "cap";

/** Follows a run example by example. Feed it in an order fixed beforehand at random, never in order of completion. */
export class SequentialMonitor {
  readonly #design: SequentialDesign;
  readonly #span: number;
  readonly #margin: number;
  readonly #forGain: Wealth;
  readonly #forLoss: Wealth;
  readonly #againstPlannedGain: Wealth | undefined;
  #n = 0;
  #state: SequentialState = "continue";

  constructor(design: SequentialDesign) {
    checkDesign(design);
    this.#design = design;
    this.#span = design.range[1] - design.range[0];
    this.#margin = (design.margin ?? 0) / this.#span;
    this.#forGain = new Wealth(design.bets, -this.#margin);
    this.#forLoss = new Wealth(design.bets, this.#margin);
    this.#againstPlannedGain =
      design.margin === undefined ? new Wealth(design.futilityBets, -design.gain / this.#span) : undefined;
  }

  /** The number of examples consumed. */
  get n(): number {
    return this.#n;
  }

  get state(): SequentialState {
    return this.#state;
  }

  /** The bettors' evidence so far against equal means, or a gate's margin, as a p-value that is valid whenever it is read. */
  get evidence(): PValue {
    return twoSided(-Math.max(this.#forGain.log, this.#forLoss.log) - Math.log(this.#design.earlyShare));
  }

  /** Takes the next example's B − A. Once the run has stopped, further examples change nothing. */
  push(difference: number): SequentialState {
    if (this.#state !== "continue") return this.#state;
    const scaled = difference / this.#span;
    if (!(Math.abs(scaled) <= 1 + 1e-12)) check(false, "a difference", `within ±${this.#span}`, difference);
    this.#forGain.add(scaled);
    this.#forLoss.add(-scaled);
    this.#againstPlannedGain?.add(-scaled);
    const { cap, alpha } = this.#design;
    const lead = scaled + this.#margin;
    if (++this.#n === cap) this.#state = "cap";
    else if (lead !== 0 && this.evidence.p <= alpha) this.#state = lead > 0 ? "better" : "worse";
    else if (this.#isFutile) this.#state = "futile";
    return this.#state;
  }

  get #isFutile(): boolean {
    const { futilityRisk, lossPatience = Infinity } = this.#design;
    if (!this.#againstPlannedGain) return false;
    return this.#againstPlannedGain.log >= -Math.log(futilityRisk) && this.#forLoss.log < Math.log(lossPatience);
  }
}
