import { count } from "../base/wording.js";
import type { Paired } from "../pairing/pair.js";
import type { Warning } from "../run/meta.js";

/** Says that a race's runs count only where they are a fair sample. */
export function raceWarnings({ sides }: Paired, names: readonly string[]): Warning[] {
  const raced = sides.filter(({ run }) => run.meta.race);
  if (raced.length === 0) return [];
  const who = raced.length > 1 ? "The runs are" : `${names[sides.indexOf(raced[0]!)]} is`;
  const examples = count(raced[0]!.run.meta.race!.setAside, "example");
  const message = `${who} from a race, so only the ${examples} that it set aside count. To use the others too, run without --race.`;
  return [{ code: "raced", message }];
}
