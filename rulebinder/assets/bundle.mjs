/** Bundles the browser code and styles: node bundle.mjs OUT_FOLDER ENGINE_VERSION [studio] */

import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { leanRuntime } from "./lean_pyodide.mjs";

const [outdir, engineVersion, forStudio] = process.argv.slice(2);
const scripts = resolve("overrides/scripts");
const styles = resolve("overrides/styles");
const { chrome, firefox, safari, safari_ios } = JSON.parse(readFileSync("package.json", "utf8")).oldestBrowsers;
const target = ["es2022", `chrome${chrome}`, `firefox${firefox}`, `safari${safari}`, `ios${safari_ios}`];
const shared = { bundle: true, minify: true, target, logLevel: "error", legalComments: "none" };

const listWithFirst = (folder, first) => readdirSync(folder).sort((a, b) => (b === first) - (a === first));

// The engine comes first so that Python is starting while the rest of the page sets itself up.
const modules = listWithFirst(scripts, "engine")
  .filter((part) => existsSync(join(scripts, part, "index.ts")))
  .map((part) => `import "./${part}/index.ts";`)
  // For the tests and benchmarks, which import the page's own instance of this module.
  .concat('export { ask, askApart } from "./engine/index.ts";');

const sheets = listWithFirst(styles, "theme.css")
  .filter((name) => name.endsWith(".css"))
  .map((name) => `@import "./${name}";`);

const script = (source, name, options) => ({
  entryPoints: [join(scripts, source)],
  outfile: join(outdir, name),
  ...options,
});
const define = { ENGINE_VERSION: JSON.stringify(engineVersion) };
// Pyodide imports these only under Node.
const withPyodide = { format: "esm", external: ["node:*", "ws"] };
const lean = {
  name: "lean",
  setup: ({ onLoad }) => onLoad({ filter: /pyodide\.asm\.mjs$/ }, () => ({ contents: leanRuntime() })),
};

const studio = [
  script("studio/main.ts", "studio.js", { format: "esm", define }),
  script("studio/python/worker.ts", "worker.js", withPyodide),
  script("studio/preview/frame.ts", "preview.js"),
  { entryPoints: [join(styles, "studio/studio.css")], outfile: join(outdir, "studio.css") },
];

const players = [
  {
    stdin: { contents: modules.join("\n"), resolveDir: scripts },
    outfile: join(outdir, "rulebinder.js"),
    format: "esm",
    define,
  },
  {
    stdin: { contents: sheets.join("\n"), resolveDir: styles, loader: "css" },
    outfile: join(outdir, "rulebinder.css"),
    loader: { ".woff2": "file", ".svg": "dataurl" },
    assetNames: "fonts/[name]",
  },
  script("engine/worker.ts", "worker.js", { ...withPyodide, plugins: [lean] }),
  script("site/early.ts", "early.js", { define }),
  script("site/single-file.ts", "single-file.js"),
  script("site/zip.ts", "zip.js"),
  script("offline/service-worker/main.ts", "service-worker.js"),
];

if (!forStudio) cpSync("overrides/icons", join(outdir, "icons"), { recursive: true });
// esbuild has printed the reason for any failure.
const builds = (forStudio ? studio : players).map((options) => build({ ...shared, ...options }));
await Promise.all(builds).catch(() => process.exit(1));
