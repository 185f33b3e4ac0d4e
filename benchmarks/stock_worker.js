/** The peer in browser_speed.py: Pyodide as it ships, with the core as source, behind the page's usual messages. */

import { loadPyodide } from "./pyodide.mjs";

const source = fetch("source.zip").then((response) => response.arrayBuffer());
const core = loadPyodide().then(async (pyodide) => {
  pyodide.FS.writeFile("/source.zip", new Uint8Array(await source));
  // Unpacked, because an import from a zip compiles each module twice.
  return pyodide.runPython(`
from zipfile import ZipFile
ZipFile("/source.zip").extractall()
from rulebinder_core.api import call
call`);
});

self.onmessage = async ({ data }) => {
  const call = await core;
  const request = data.rules ? `{"do":"load","bundle":${await data.rules.text()}}` : data.request;
  postMessage({ answer: data.parts ? "" : call(request) });
};
