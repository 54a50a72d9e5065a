import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit from "p-limit";
import { printable } from "../base/terminal-text.js";
import { clip, count, quote } from "../base/wording.js";
import { FatalModelError } from "../lm/fatal-model-error.js";
import { LimitReached } from "./budget.js";
import { Calls } from "./calls.js";
import type { EarlyStop } from "./early-stop.js";
import { type Halt, interruption } from "./halt.js";
import { runExample } from "./run-example.js";
import type { Settings } from "./settings.js";
import type { Supervisor } from "./supervisor.js";
import type { VersionRun } from "./version-run.js";

/** Programs that never wait would otherwise keep Ctrl-C and the progress bar from their turn. */
const LONGEST_TURN_MS = 50;

/** Does the missing work, taking the versions in turn on each example so that a run cut short is still paired. */
export class Schedule {
  readonly #calls: Calls;
  #halt: Halt | undefined;
  #closed = false;
  /** Rows handed to the limiter and not yet over, and those of them that have started. */
  #open = 0;
  #underWay = 0;
  #turnStart = performance.now();
  #wake = (): void => {};

  constructor(
    readonly versions: readonly VersionRun[],
    readonly settings: Settings,
    readonly supervisor: Supervisor,
    readonly earlyStop?: EarlyStop,
  ) {
    this.#calls = new Calls(settings.timeoutMs, settings.model);
  }

  async run(): Promise<Halt | undefined> {
    const { signal } = this.settings;
    const interrupt = (): void => this.#stop(interruption(signal!));
    if (this.earlyStop?.stopped) return undefined;
    if (signal?.aborted) interrupt();
    signal?.addEventListener("abort", interrupt);
    await this.#feed();
    while (this.#open > 0) await this.#change();
    signal?.removeEventListener("abort", interrupt);
    return this.#halt;
  }

  /** Keeps the limiter's queue short, since a million queued rows would cost more than running them. */
  async #feed(): Promise<void> {
    const { versions, earlyStop, supervisor } = this;
    const { concurrency, repeats } = this.settings;
    const limit = pLimit(concurrency);
    const mustWait = (position: number): boolean =>
      this.#open >= (supervisor.budget?.informed === false ? 1 : 2 * concurrency) ||
      !!earlyStop?.isTooFarAhead(position);
    const size = earlyStop?.order.length ?? versions[0]!.examples.size;
    for (let position = 0; position < size; position++) {
      const example = earlyStop?.order[position] ?? position;
      for (let repeat = 0; repeat < repeats; repeat++) {
        for (const version of versions) {
          if (!version.needs(example * repeats + repeat)) continue;
          while (!this.#closed && mustWait(position)) await this.#change();
          if (this.#closed) return;
          this.#open++;
          void limit(() => this.#work(version, example, repeat));
        }
      }
    }
  }

  #change(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  async #work(version: VersionRun, index: number, repeat: number): Promise<void> {
    if (performance.now() - this.#turnStart > LONGEST_TURN_MS) {
      await nextTurn();
      this.#turnStart = performance.now();
    }
    const objection = this.#closed ? undefined : this.supervisor.budget?.objection(this.#underWay);
    // Rows under way are paid for, so at the cost limit they may finish.
    if (objection) this.#close(objection);
    this.#underWay++;
    try {
      if (this.#closed) return;
      const job = this.supervisor.job(version, index, repeat);
      const result = await runExample(job, this.settings, this.#calls);
      if (!result) return;
      this.supervisor.accept(version, result, job);
      version.record(index * this.settings.repeats + repeat, result);
      if (result.error) this.#noteError(version, result.id);
      if (this.#halt && this.#halt.reason !== "max-cost") return;
      this.earlyStop?.advance();
      if (this.earlyStop?.stopped) this.#stop();
    } catch (cause) {
      const { message } = cause as Error;
      if (cause instanceof LimitReached) this.#close({ reason: "max-cost", message });
      else this.#stop({ reason: cause instanceof FatalModelError ? "model" : "failure", message, cause });
    } finally {
      this.#underWay--;
      this.#open--;
      this.#wake();
    }
  }

  #noteError({ name, errors, lastError }: VersionRun, id: string): void {
    const { kind, message, stack } = lastError!;
    if (this.settings.provideTraceback) console.error(printable(`${name}, example ${id}: ${stack ?? message}`));
    if (errors < this.settings.maxErrors) return;
    this.#stop({
      reason: "max-errors",
      message: `${quote(name)} reached maxErrors with ${count(errors, "error")}. The last was a ${kind} error on example ${quote(id)}: ${clip(message, 500)}`,
    });
  }

  #close(halt: Halt | undefined): void {
    if (!this.#closed) this.#halt = halt;
    this.#closed = true;
    this.#wake();
  }

  #stop(halt?: Halt): void {
    this.#close(halt);
    this.#calls.cancelAll();
  }
}
