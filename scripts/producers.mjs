// Runs other tools on a tiny task, exports as docs/formats.md says to, and checks our mean against each tool's own.
// Usage: node scripts/producers.mjs FOLDER [TOOL…]. Each tool is installed in FOLDER/TOOL unless that exists, and its
// results are left in FOLDER/TOOL-run. Needs python3, and for promptfoo the Node that it asks for.
import "./setup.mjs";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { OFFLINE, TOOLS } from "./producers/tools.mjs";

const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const [folder, ...names] = process.argv.slice(2);
if (!folder) throw new Error("Name a folder to install the tools in.");

/** Returns the tool's version. */
function install({ pip, npm }, home) {
  const run = (command, ...args) => execFileSync(command, args, { encoding: "utf8" }).trim();
  if (npm) {
    if (!existsSync(home)) run("npm", "install", "--prefix", home, ...npm);
    return JSON.parse(readFileSync(join(home, "node_modules", npm[0], "package.json"), "utf8")).version;
  }
  const python = join(home, "bin/python");
  if (!existsSync(home)) {
    run("python3", "-m", "venv", home);
    run(python, "-m", "pip", "install", ...pip);
  }
  return run(python, "-c", `import importlib.metadata as m; print(m.version("${pip[0]}"))`);
}

function manualBlocks(section) {
  const text = readFileSync(inRepository("docs/formats.md"), "utf8").split(`\n## ${section}\n`)[1].split("\n## ")[0];
  return [...text.matchAll(/^```\w+ skip=other-tool\n(.*?)^```/gms)].map(([, code]) => code);
}

/** Returns the tool's own figures. */
function produce({ section, npm, before, swap, after }, home, cwd) {
  rmSync(cwd, { recursive: true, force: true });
  cpSync(inRepository("scripts/producers"), cwd, { recursive: true });
  if (npm) symlinkSync(join(home, "node_modules"), join(cwd, "node_modules"));
  const blocks = manualBlocks(section);
  // A home of its own and a bare environment keep the user's accounts and keys from the tool.
  const env = {
    ...OFFLINE,
    HOME: cwd,
    PATH: [join(home, npm ? "node_modules/.bin" : "bin"), process.env.PATH].join(delimiter),
    PYTHONPATH: cwd,
    MANUAL_BLOCKS: JSON.stringify(blocks),
  };
  const command = swap && Object.entries(swap).reduce((text, [from, to]) => text.replace(from, to), blocks[0]);
  // Most tools exit with an error when an example fails, so only the figures show that one has run.
  const logs = [before, command, after].filter(Boolean).map((step) => {
    const { stdout, stderr } = spawnSync(step, { cwd, env, shell: true, encoding: "utf8" });
    return `$ ${step}\n${(stdout + stderr).slice(-2000)}`;
  });
  if (!existsSync(join(cwd, "figures.json"))) throw new Error(logs.join("\n"));
  return JSON.parse(readFileSync(join(cwd, "figures.json"), "utf8"));
}

/** Our mean has to be the tool's, or else the report has to give the tool's and say why they differ. */
function check([path, score, figure], cwd) {
  const args = [inRepository("dist/bin.js"), "summary", path, "--format", "json", ...(score ? ["--score", score] : [])];
  const { stdout, stderr, status } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  if (status !== 0) return { holds: false, text: stderr.trim() };
  const { mean, metric, warnings, kind } = JSON.parse(stdout);
  if (kind !== "summary") return { holds: false, text: `${path} was read as several versions.` };
  const explained = warnings.find(({ code }) => code === "other-figure")?.message;
  const isEqual = Math.abs(mean - figure) < 1e-9;
  const holds = isEqual ? !explained : explained?.includes(`${(100 * figure).toFixed(2)}%, since`) === true;
  return { holds, text: `${metric}: ours ${mean.toFixed(4)}, the tool's ${figure.toFixed(4)}. ${explained ?? ""}` };
}

for (const tool of TOOLS.filter(({ name }) => names.length === 0 || names.includes(name))) {
  const home = resolve(folder, tool.name);
  const cwd = `${home}-run`;
  try {
    const version = install(tool, home);
    for (const figure of produce(tool, home, cwd)) {
      const { holds, text } = check(figure, cwd);
      console.log(`${holds ? "ok  " : "FAIL"} ${tool.name} ${version}, ${text}`);
      if (!holds) process.exitCode = 1;
    }
  } catch (error) {
    console.log(`FAIL ${tool.name} did not run:\n${error.message}`);
    process.exitCode = 1;
  }
}
