// Builds the site. Run it as `make site`, which names the Python and the folder.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const LIBRARIES = ["colorzero", "gpiozero", "platformdirs", "polib", "tomlkit"];
const DOWNLOADS = ["pyodide.asm.wasm", "python_stdlib.zip", "whackalight.zip", "typeface.otf"];

const [python, site] = process.argv.slice(2).map((each) => path.resolve(each));
const scratch = fs.mkdtempSync(path.join(tmpdir(), "whackalight-site-"));
const run = (...words) => execFileSync(python, words, { encoding: "utf8" });
process.chdir(import.meta.dirname);
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

/** Install the project's wheel, and its libraries at the versions that the tests ran with. */
function install() {
  const pinned = run("-m", "pip", "freeze", "--exclude-editable")
    .split(/\r?\n/)
    .filter((line) => LIBRARIES.includes(line.split("==")[0]));
  const into = ["-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--target"];
  run(...into, `${scratch}/wheel`, "../..");
  run(...into, `${scratch}/library`, ...pinned);
}

/** The libraries join Python's own, since they too can be imported from a zip file. */
async function compile() {
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/scratch", scratch);
  pyodide.mountNodeFS("/site", site);
  const standard = new Uint8Array(fs.readFileSync("node_modules/pyodide/python_stdlib.zip"));
  pyodide.unpackArchive(standard, "zip", { extractDir: "/scratch/library" });
  const pack = pyodide.runPython(`${fs.readFileSync("pack.py", "utf8")}\npack`);
  pack("/scratch/library", "/site/python_stdlib.zip", 2); // This level drops the docstrings.
  pack("/scratch/wheel", "/site/whackalight.zip", 0);
}

async function bundle() {
  run("-m", "whackalight", "new", `${scratch}/mole`);
  const starter = { name: "mole.py", code: fs.readFileSync(`${scratch}/mole.py`, "utf8") };
  const sizes = DOWNLOADS.map((name) => fs.statSync(`${site}/${name}`).size);
  const define = {
    STARTER: JSON.stringify(starter),
    DOWNLOAD_BYTES: String(sizes.reduce((sum, size) => sum + size)),
  };
  const shared = {
    bundle: true,
    minify: true,
    outdir: site,
    define,
    metafile: true,
    absWorkingDir: process.cwd(),
  };
  // The page's script is no module, so that it can run from a file and say that it needs a server.
  const page = await build({ ...shared, entryPoints: ["src/main.ts"], format: "iife" });
  await build({
    ...shared,
    entryPoints: ["src/worker.ts"],
    format: "esm",
    external: ["node:*", "ws"],
  });
  return Object.keys(page.metafile.inputs);
}

function writeLicences(sources) {
  const packages = new Set(sources.map((each) => each.match(/^node_modules\/(@.+?\/)?.+?\//)?.[0]));
  const wheels = fs.readdirSync(scratch, { recursive: true });
  const files = [
    ...wheels.filter((each) => /dist-info.*LICENSE/.test(each)).map((each) => `${scratch}/${each}`),
    ...[...packages].filter(Boolean).map((folder) => `${folder}LICENSE`),
    "../../firmware/whackalight/tv/fonts/OFL.txt",
  ];
  const texts = files.map((file) => fs.readFileSync(file, "utf8"));
  const pyodide =
    "Pyodide has the Mozilla Public License 2.0, and the Python in it has the Python Software\n" +
    "Foundation License. Their texts and source: https://github.com/pyodide/pyodide\n";
  fs.writeFileSync(`${site}/licences.txt`, [...texts, pyodide].join(`\n${"-".repeat(80)}\n\n`));
}

fs.mkdirSync(`${site}/art`, { recursive: true });
for (const file of ["index.html", "style.css", "node_modules/pyodide/pyodide.asm.wasm"]) {
  fs.copyFileSync(file, `${site}/${path.basename(file)}`);
}
fs.copyFileSync("../../firmware/whackalight/tv/fonts/Inter-ExtraBold.otf", `${site}/typeface.otf`);
run("art.py", `${site}/art`);
install();
await compile();
writeLicences(await bundle());
