// Puts the page, the worker and the core that CMake built into one folder of static files.
import { copyFile, readdir, readFile, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { build, type Plugin } from "esbuild";
import { root, site } from "./site";

const core = join(root, "build-web", "web");

async function readExamples(): Promise<Record<string, string>> {
  const folder = join(root, "examples");
  const examples: Record<string, string> = {};
  for (const file of (await readdir(folder)).filter((name) => name.endsWith(".dec")).sort()) {
    const text = await readFile(join(folder, file), "utf8");
    // The lines that record an example's answers would give them away.
    examples[basename(file, ".dec")] = text.replace(/^# run .*=>.*\n/gm, "").trimEnd();
  }
  return examples;
}

const modules: Plugin = {
  name: "decant",
  setup(bundler) {
    bundler.onResolve({ filter: /^decant:core$/ }, () => ({ path: join(core, "core.js") }));
    bundler.onResolve({ filter: /^decant:examples$/ }, ({ path }) => ({ path, namespace: "made" }));
    bundler.onLoad({ filter: /.*/, namespace: "made" }, async () => ({
      contents: JSON.stringify(await readExamples()),
      loader: "json",
    }));
  },
};

await rm(site, { recursive: true, force: true });
await build({
  absWorkingDir: join(root, "web", "src"),
  entryPoints: ["main.ts", "worker.ts", "style.css", "index.html", "icon.svg"],
  loader: { ".html": "copy", ".svg": "copy" },
  plugins: [modules],
  outdir: site,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
});
await copyFile(join(core, "core.wasm"), join(site, "core.wasm"));
