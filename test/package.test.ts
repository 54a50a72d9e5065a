// The built package as users load it. Jest and other versions of Vitest are tried in .ci/install-routes.
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { evaldelta, ROOT } from "./support/cli.js";
import { folderWith } from "./support/files.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** A project with a copy of the package. Through a link, this repository's node_modules would be within reach. */
function projectWith(files) {
  const folder = folderWith({ "use-library.cjs": read("test/package/use-library.cjs"), ...files });
  for (const part of ["dist", "package.json"]) {
    cpSync(ROOT + part, join(folder, "node_modules/evaldelta", part), { recursive: true });
  }
  return folder;
}

function expectOutput(cwd, args, stdout) {
  const env = { ...process.env, EVALDELTA_FIXTURES: `${ROOT}packages/core/test/formats/fixtures` };
  expect(spawnSync(process.execPath, args, { cwd, env, encoding: "utf8" })).toMatchObject({
    stderr: "",
    stdout,
    status: 0,
  });
}

function expectToCompile(cwd, args) {
  expectOutput(cwd, [`${ROOT}node_modules/typescript/bin/tsc`, "--noEmit", "--strict", ...args.split(" ")], "");
}

const USE_ALL = "(async () => { for (const use of uses) await use(library, stats); console.log('done'); })();";
const APPS = {
  "app.mjs": `import * as library from "evaldelta"; import * as stats from "evaldelta/stats";
    import uses from "./use-library.cjs"; ${USE_ALL}`,
  "app.cjs": `const library = require("evaldelta"), stats = require("evaldelta/stats");
    const uses = require("./use-library.cjs"); ${USE_ALL}`,
};

describe("the library works", () => {
  // Without the flag, Node would hide a `require` that leads to an ES module.
  test.each(Object.keys(APPS))("from %s", (app) => {
    expectOutput(projectWith(APPS), ["--no-experimental-require-module", app], "done\n");
  });

  test.each([
    ["app.mjs", "esm", "out.mjs", { minify: true, keepNames: true }],
    ["app.mjs", "cjs", "out.cjs", {}],
    ["app.cjs", "esm", "out.mjs", {}],
  ])("with %s bundled as %s, far from any node_modules", async (app, format, name, options) => {
    const [entry, outfile] = [join(projectWith(APPS), app), join(folderWith(), name)];
    const settings = { entryPoints: [entry], outfile, format, bundle: true, platform: "node", metafile: true };
    const { warnings, metafile } = await build({ ...settings, ...options });
    expect(warnings).toEqual([]);
    expect(Object.keys(metafile.inputs).join()).not.toContain("jiti");
    expectOutput(join(outfile, ".."), [name], "done\n");
  });
});

test("import and require give the same functions and classes, and so share their state", () => {
  const script = `const required = require("evaldelta");
    import("evaldelta").then((imported) => {
      const same = Object.keys(imported).filter((name) => imported[name] === required[name]);
      console.log(same.length > 30, same.length === Object.keys(required).length);
    });`;
  expectOutput(projectWith({}), ["--eval", script], "true true\n");
});

test("an edited bundle is what runs", () => {
  const folder = projectWith({});
  const [bin, bundle] = ["bin.js", "bundle.js"].map((name) => join(folder, "node_modules/evaldelta/dist", name));
  const { version } = JSON.parse(read("package.json"));
  expectOutput(folder, [bin, "--version"], `${version}\n`);
  // Of the same length, which is all that V8 compares before it trusts a cache.
  const edited = version.replace(/\d/g, "9");
  writeFileSync(bundle, readFileSync(bundle, "utf8").replace(`"${version}"`, `"${edited}"`));
  expectOutput(folder, [bin, "--version"], `${edited}\n`);
});

test("with EVALDELTA_DEBUG, a stack trace names the line of the source that threw", async () => {
  const { stderr } = await evaldelta(["summary", "absent.json"], { env: { EVALDELTA_DEBUG: "1" } });
  const [, file, line] = /at .*(packages.+\.ts):(\d+)/.exec(stderr);
  expect(read(file).split("\n")[line - 1]).toContain("new InputError");
});

describe("the declarations", () => {
  test.each(["node16", "nodenext", "preserve"])("stand alone with module %s, for import and require", (module) => {
    const folder = projectWith({
      "required.cts": `import library = require("evaldelta");
        import stats = require("evaldelta/stats");
        export const run = library.readRun("a.json");
        // @ts-expect-error A p-value is a number, unless the types were lost.
        export const p: string = stats.mcnemar(1, 3).p;`,
      "imported.mts": `import { compare, type Run } from "evaldelta";
        import { mcnemar } from "evaldelta/stats";
        import { run } from "./required.cjs";
        const same: Run = await run;
        // @ts-expect-error
        const verdict: number = compare(same, same).verdict;
        // @ts-expect-error
        const p: string = mcnemar(1, 3).p;`,
    });
    expectToCompile(folder, `--module ${module} --target es2022 required.cts imported.mts`);
  });

  test("of the matchers merge with Vitest's", () => {
    const folder = projectWith({ "matchers.mts": read("test/package/matchers.mts") });
    for (const name of ["vitest", "@types"]) {
      symlinkSync(realpathSync(`${ROOT}node_modules/${name}`), join(folder, "node_modules", name), "junction");
    }
    expectToCompile(folder, "--module nodenext --target esnext --types node matchers.mts");
  });
});

test("the notices name every package that left its path in the bundles or their maps", () => {
  const code = readdirSync(`${ROOT}dist`).filter((name) => /\.(m?js|map)$/.test(name));
  const text = code.map((name) => read(`dist/${name}`).replaceAll("\\\n", "")).join();
  const paths = [...text.matchAll(/node_modules\/\.pnpm\/(@?[^@/]+)@/g)];
  const found = [...new Set(paths.map(([, name]) => name.replace("+", "/")))];
  expect(found).toEqual(expect.arrayContaining(["@babel/parser", "commander"]));
  const named = [...read("dist/THIRD-PARTY-NOTICES.txt").matchAll(/^={80}\n(.+)/gm)].flatMap(([, names]) =>
    names.split(", "),
  );
  // These two are built into jiti and Plot, and leave no path.
  expect([...found, "acorn", "isoformat"].filter((name) => !named.includes(name))).toEqual([]);
});
