// Starts Pyodide in a worker, on the files of the site's packs. It uses parts of Pyodide that are not stable, such as
// its snapshots and Emscripten's linker, which is one reason that Pyodide is pinned.
import { textOf, unpacked, withBytes } from "./pack.js";

const ROOT = "/engine";
const EMPTY_ZIP = Uint8Array.from({ length: 22 }, (_, index) => [0x50, 0x4b, 5, 6][index] ?? 0);

const isSideModule = (name) => /\.(so|wasm)$/.test(name) && !name.startsWith("pyodide-runtime/");
const imported = (file) =>
  import(URL.createObjectURL(new Blob([file.slice(0, file.size)], { type: "text/javascript" })));

/** Python only needs to find a side module, which is linked already. */
function mount(FS, files) {
  const blobs = Object.entries(files).map(([name, data]) => ({ name, data: isSideModule(name) ? { size: 0 } : data }));
  FS.mkdir(ROOT);
  FS.mount(FS.filesystems.WORKERFS, { blobs }, ROOT);
}

/**
 * A snapshot does not say where side modules lie, such as NumPy's and the kernels. So all are linked before Python
 * starts, and then lie at the same places each time.
 */
function link(module, files) {
  for (const name of Object.keys(files).filter(isSideModule)) {
    const path = `${ROOT}/${name}`;
    const exports = withBytes(files[name], (bytes) => module.loadWebAssemblyModule(bytes, {}, path, {}));
    module.newDSO(path, undefined, exports).global = false;
  }
}

/** Pyodide fetches its runtime and its standard library, and hangs if the first will not run. Here it fetches nothing. */
function supplyRuntime(wasm, onfailure) {
  globalThis.fetch = async () => new Response(EMPTY_ZIP);
  WebAssembly.instantiateStreaming = (_, imports) =>
    withBytes(wasm, (bytes) => WebAssembly.instantiate(bytes, imports)).catch(onfailure);
  addEventListener("unhandledrejection", ({ reason }) => onfailure(reason));
}

/** `onlinked` gets Emscripten's module, just before Python starts. */
export async function startPython(packs, options, onlinked) {
  const files = Object.assign({}, ...packs.map(unpacked));
  const own = (name) => files[`pyodide-runtime/${name}`];
  const scripts = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(own).map(imported));
  const [{ loadPyodide }, { default: createModule }] = scripts;
  function createPyodideModule(module) {
    module.onRuntimeInitialized = () => {
      link(module, files);
      onlinked(module);
    };
    return createModule(module);
  }
  return new Promise((resolve, reject) => {
    supplyRuntime(own("pyodide.asm.wasm"), reject);
    loadPyodide({
      createPyodideModule,
      indexURL: ROOT,
      lockFileContents: textOf(own("pyodide-lock.json")),
      env: { PYTHONPATH: ROOT, PYTHONOPTIMIZE: "2", LANG: "C.UTF-8" },
      fsInit: (FS) => mount(FS, files),
      ...options,
    }).then(resolve, reject);
  });
}
