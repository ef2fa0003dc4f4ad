// Loads Python and the project's wheel, and passes each request to the Python page.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { MOST_PRINTED, type Report, type Request } from "./messages.ts";

declare const DOWNLOAD_BYTES: number; // The build fills this in.
declare const fonts: FontFaceSet;

const MOST_READ = 4 * 1024 * 1024; // Python refuses far less than this, and words the refusal.
const tell = (report: Report) => postMessage(report);
const plainFetch = fetch;
let downloaded = 0;
let printed = "";

/** Pyodide shows no progress, and hangs if a download fails, so its requests come here too. */
async function download(address: RequestInfo | URL): Promise<Response> {
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, stream) {
      downloaded += bytes.length;
      tell({ progress: downloaded / DOWNLOAD_BYTES });
      stream.enqueue(bytes);
    },
  });
  try {
    const response = await plainFetch(address, { cache: "no-cache" });
    if (!response.ok) throw new Error(`status ${response.status}`);
    const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
    // A school's server may not know this type, without which WebAssembly is refused.
    return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
  } catch (error) {
    tell({ failure: "download", detail: `${String(address).split("/").pop()}: ${error}` });
    throw error;
  }
}

async function measurer(): Promise<(words: string) => number> {
  const typeface = await (await download("typeface.otf")).arrayBuffer();
  fonts.add(await new FontFace("Inter", typeface).load());
  const context = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.font = "100px Inter, sans-serif";
  return (words) => context.measureText(words).width / 100;
}

async function serve(): Promise<void> {
  globalThis.fetch = download;
  const [python, wheel, measure] = await Promise.all([
    loadPyodide({
      indexURL: new URL(".", location.href).href,
      lockFileContents: JSON.stringify({ info, packages: {} }),
      createPyodideModule,
      env: { PYTHONUNBUFFERED: "1" },
      jsglobals: {},
    }),
    download("whackalight.zip").then((response) => response.arrayBuffer()),
    measurer(),
  ]);
  const write = (bytes: Uint8Array) => {
    printed = (printed + new TextDecoder().decode(bytes)).slice(-MOST_PRINTED);
    return bytes.length;
  };
  python.setStdout({ write });
  python.setStderr({ write });
  python.unpackArchive(wheel, "zip", { extractDir: "/wheel" });
  const page = python.runPython(
    "import sys; sys.path.insert(0, '/wheel'); from whackalight_sim.views.web.page import Page; Page",
  )(measure);

  async function answer(request: Request): Promise<void> {
    let asked: object = request;
    if (request.do === "read") {
      const bytes = await request.file.slice(0, MOST_READ).arrayBuffer();
      python.FS.writeFile("/opened", new Uint8Array(bytes));
      asked = { do: "read", name: request.file.name, path: "/opened" };
    }
    const news = JSON.parse(page.answer(JSON.stringify(asked)));
    tell({ news: printed ? { ...news, printed } : news });
    printed = "";
  }
  self.onmessage = ({ data }) => answer(data).catch(crashed);
  tell({ ready: true });
}

function crashed(error: unknown): void {
  tell({ failure: "crash", detail: String(error) });
}

serve().catch(crashed);
