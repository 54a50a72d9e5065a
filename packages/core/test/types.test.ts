import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

test("users' zod schemas and AI SDK models type-check, and types flow from signatures and devsets", () => {
  const options = "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2023 --types node";
  const tsc = [
    path("../../../node_modules/typescript/bin/tsc"),
    ...options.split(" "),
    path("../src/lm/undici.d.ts"),
    path("lm/types.check.ts"),
    path("evaluate/types.check.ts"),
  ];
  expect(spawnSync(process.execPath, tsc, { encoding: "utf8" })).toMatchObject({ stdout: "", status: 0 });
});
