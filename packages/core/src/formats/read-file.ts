import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { InputError } from "../base/input-error.js";
import { type Container, containerOf } from "../io/container.js";
import { adoptFindings } from "../io/findings.js";
import { type Input, inputFrom } from "../io/input.js";
import { assertUnchanged, type Source } from "../io/source.js";
import { settleRun } from "../run/create-run.js";
import { rowsWhere } from "../run/groups.js";
import { rowStore } from "../run/index-rows.js";
import { Run } from "../run/run.js";
import { plainRows } from "./plain-rows.js";
import { type Recognised, recognise, type Scan, scan } from "./scan.js";
import { withoutTotalRows } from "./total-rows.js";

// Below this, starting a thread costs more than it saves. Parquet packs its rows about eight times as tightly.
const WORKER_BYTES: Partial<Record<Container, number>> = { text: 2 ** 23, zip: 2 ** 23, parquet: 2 ** 20 };

/** One run for each version that a file names. */
export async function readFile(path: string, source: Source): Promise<Run[]> {
  const isLarge = source.size > (WORKER_BYTES[containerOf(source)] ?? Number.POSITIVE_INFINITY);
  const scanned = isLarge ? await (await import("./scan-in-worker.js")).scanInWorker(source) : undefined;
  if (scanned?.findings) adoptFindings(source, scanned.findings);
  const input = await inputFrom(source);
  return runsOf(path, input, await recognise(input), scanned);
}

/** @param scanned The scan, if another thread has made it. */
export function runsOf(path: string, input: Input, { format, fileRows }: Recognised, scanned?: Scan): Run[] {
  const { source } = input;
  const { index, versions } = scanned ?? scan(input, fileRows);
  if (index.size === 0)
    throw new InputError(`${input.name} has no result rows. Check that the run or export finished.`);

  const store = rowStore(fileRows, index, () => source && assertUnchanged(source));
  const fileName =
    path === "-"
      ? "stdin"
      : basename(resolve(path)).replace(/(\.(jsonl?|ndjson|[ct]sv|txt|eval|xml|parquet|xls[xm]))?(\.gz)?$/i, "");
  const several = versions.length > 1;
  return versions.map(({ system, meta }) => {
    const stated = Object.fromEntries(Object.entries(meta).filter(([, value]) => value !== undefined));
    const name = meta.name ?? (several ? system! : fileName);
    const file = several ? `${input.name}#${name}` : input.name;
    const opened = { ...meta.opened, identity: fileIdentity(path) };
    const whole = new Run({ complete: true, ...stated, name, format, file, opened }, index.size, index.columns, store);
    const wanted = index.systems.indexOf(system!);
    const own = several ? whole.select(rowsWhere(index.size, (row) => index.systemOf[row] === wanted)) : whole;
    return format === plainRows.name ? withoutTotalRows(settleRun(own)) : settleRun(own);
  });
}

function fileIdentity(path: string): string {
  if (path === "-") return path;
  const { dev, ino, mtimeNs, size } = statSync(path, { bigint: true });
  return [dev, ino, mtimeNs, size].join(":");
}
