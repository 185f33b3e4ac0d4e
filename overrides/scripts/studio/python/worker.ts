/** The studio's worker: Rulebinder's loader, importers and renderer, on a copy of the project. */

import type { PyodideAPI } from "pyodide";
import { startPyodide } from "../../engine/starting";
import type { Answer, Ask, FromWorker, Start } from "./messages";
import { watchWanted } from "./wanting";

const ROOT = "/studio";

const START = `
import gc, json, sys, traceback, zipfile
from importlib.machinery import ExtensionFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path

gc.disable()
sys.path.append("/code")
# Compiled code cannot be imported from inside a zip.
with zipfile.ZipFile(zipfile.__loader__.archive) as libraries:
    (member,) = (name for name in libraries.namelist() if name.endswith(".so"))
    loader = ExtensionFileLoader("pydantic_core._pydantic_core", libraries.extract(member, "/compiled"))
sys.modules[loader.name] = module_from_spec(spec_from_loader(loader.name, loader))
loader.exec_module(sys.modules[loader.name])
zipfile.ZipFile("/code.zip").extractall("/code")

from shutil import rmtree
from rulebinder.studio.api import Studio

# A large game is a great many objects that last, which the collector would go through at every edit.
gc.freeze()
gc.set_threshold(200_000)
gc.enable()

def clear(folder):
    global studio
    rmtree(f"${ROOT}/{folder}", ignore_errors=True)
    if folder == "project":
        studio = Studio(Path("${ROOT}"))

def call(request, is_wanted):
    try:
        return studio.call(request, is_wanted)
    except Exception as error:
        traceback.print_exc()
        return json.dumps({"problems": [f"the studio met a fault of its own ({error!r:.200})"]})

clear("project")
`;

let python: PyodideAPI;

async function start({ interpreter, libraries, code }: Start): Promise<void> {
  python = await startPyodide(interpreter, libraries, { env: { PYDANTIC_DISABLE_PLUGINS: "1" } });
  python.FS.writeFile("/code.zip", new Uint8Array(code));
  python.runPython(START);
}

/** Everything in a folder, which is left empty. */
function take(folder: string, within = ""): Answer["files"] {
  const { FS } = python;
  return (FS.readdir(folder) as string[]).flatMap((name) => {
    if (name === "." || name === "..") return [];
    const path = `${folder}/${name}`;
    const isFolder = FS.isDir(FS.stat(path).mode);
    const found: Answer["files"] = isFolder ? take(path, `${within}${name}/`) : [[within + name, FS.readFile(path)]];
    if (isFolder) FS.rmdir(path);
    else FS.unlink(path);
    return found;
  });
}

function answer({ request, clear, write, wanted }: Ask): Omit<Answer, "memory"> {
  for (const folder of clear) python.globals.get("clear")(folder);
  for (const [name, content] of write) {
    const path = `${ROOT}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (content === null) python.FS.unlink(path);
    else python.FS.writeFile(path, typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
  return { reply: python.globals.get("call")(request, watchWanted(wanted)), files: take(`${ROOT}/out`) };
}

const tell = (message: FromWorker) => postMessage(message);

self.onmessage = async ({ data }: MessageEvent<Start | Ask>) => {
  try {
    if ("code" in data) await start(data);
    const said = "code" in data ? { reply: "", files: [] } : answer(data);
    tell({ ...said, memory: (python as unknown as { _module: { HEAP8: Int8Array } })._module.HEAP8.length });
  } catch (error) {
    tell({ crash: error instanceof Error ? error.message : JSON.stringify(error) });
  }
};
