// Starts Pyodide on the site's packs, in a worker.
const ROOT = "/engine";
const EMPTY_ZIP = Uint8Array.from({ length: 22 }, (_, index) => [0x50, 0x4b, 5, 6][index] ?? 0);

/** The files of a pack, as `site/packs.py` lays them out. */
async function unpacked(pack) {
  const bytes = await new Response(pack.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  let end = 4 + new DataView(bytes).getUint32(0);
  return JSON.parse(new TextDecoder().decode(bytes.slice(4, end))).map(([name, size]) => {
    end += size;
    return [name, new Uint8Array(bytes, end - size, size)];
  });
}

function install(FS, files) {
  for (const folder of new Set(files.map(([name]) => name.replace(/[^/]*$/, "")))) FS.mkdirTree(`${ROOT}/${folder}`);
  for (const [name, bytes] of files) FS.writeFile(`${ROOT}/${name}`, bytes, { canOwn: true });
}

/** Pyodide fetches its runtime and its standard library, and hangs if the first will not run. Here it fetches nothing. */
function supplyRuntime(wasm, onfailure) {
  globalThis.fetch = async () => new Response(EMPTY_ZIP);
  WebAssembly.instantiateStreaming = (_, imports) => WebAssembly.instantiate(wasm, imports).catch(onfailure);
}

const imported = (script) => import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));

/** Each part is a blob, under its name in `site/layout.py`. */
export async function startPython({ runtime, libraries, kibitz }) {
  const files = Promise.all([libraries, kibitz].map(unpacked));
  const own = Object.fromEntries(await unpacked(runtime));
  const scripts = [own["pyodide.mjs"], own["pyodide.asm.mjs"]];
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(scripts.map(imported));
  const settings = {
    createPyodideModule,
    indexURL: ROOT,
    lockFileContents: new TextDecoder().decode(own["pyodide-lock.json"]),
    env: { PYTHONPATH: ROOT, PYTHONOPTIMIZE: "2" },
    fsInit: async (FS) => install(FS, (await files).flat()),
  };
  return new Promise((resolve, reject) => {
    supplyRuntime(own["pyodide.asm.wasm"], reject);
    files.catch(reject);
    loadPyodide(settings).then(resolve, reject);
  });
}
