import { spawnSync } from "node:child_process";

// Runs the shell steps of a GitHub Actions workflow. It knows only the layout and expressions of our example.

const variables = (text, indent) =>
  [
    ...(new RegExp(`^ {${indent}}env:\\n((?: {${indent + 2}}.*\\n)+)`, "m").exec(text)?.[1] ?? "").matchAll(
      /^ +(\w+): (.*)/gm,
    ),
  ].map(([, name, value]) => [name, value]);

function evaluated(term, context) {
  const value = /^'(.*)'$/.exec(term)?.[1] ?? context[term];
  if (value === undefined) throw new Error(`Nothing stands in for ${term}.`);
  return value;
}

/** Without a condition that says otherwise, nothing runs after a failure. */
function isMet(text, context, hasFailed) {
  const terms = /^ +if: (?:\$\{\{ )?(.*?)(?: \}\})?$/m.exec(text)?.[1].split(" && ") ?? [];
  if (hasFailed && !terms.includes("!cancelled()")) return false;
  return terms
    .filter((term) => term !== "!cancelled()")
    .map((term) => term.split(" == ").map((side) => evaluated(side, context)))
    .every(([left, right]) => left === right);
}

/**
 * Runs the jobs that `context` sets off, and gives the status of the first step to fail, or 0.
 * @param skipped The names of steps to leave out.
 */
export function runWorkflow(workflow, { context, cwd, env, skipped }) {
  let status = 0;
  let log = "";
  for (const job of workflow
    .split(/^jobs:\n/m)[1]
    .split(/^ {2}\w+:\n/m)
    .slice(1)) {
    const [head, ...steps] = job.split(/^ {6}- /m);
    for (const step of isMet(head, context, false) ? steps : []) {
      const script = /^ +run: \|\n((?: {10}.*\n)+)/m.exec(step)?.[1];
      if (!script || skipped.includes(/^name: (.*)/.exec(step)[1]) || !isMet(step, context, status !== 0)) continue;
      const own = [...variables(workflow, 0), ...variables(step, 8)].map(([name, value]) => [
        name,
        value.replace(/\$\{\{ (\S+) \}\}/g, (_, term) => evaluated(term, context)),
      ]);
      // What "shell: bash" means there.
      const done = spawnSync("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", script], {
        cwd,
        env: { ...env, ...Object.fromEntries(own) },
        encoding: "utf8",
      });
      status ||= done.status ?? -1;
      log += done.stdout + done.stderr;
    }
  }
  return { status, log };
}
