// Starts Pyodide in a worker. To import all that Kibitz needs takes seconds, so that is done once on each device, and
// Python's memory is kept with its files as an image. Every later start is from the image.
// Snapshots are not a stable part of Pyodide, which is one reason that it is pinned.
import { gunzipped, packed, unpacked } from "./pack.js";

const ROOT = "/engine";
const RUNTIME = "pyodide-runtime/";
const EMPTY_ZIP = Uint8Array.from({ length: 22 }, (_, index) => [0x50, 0x4b, 5, 6][index] ?? 0);

const imported = (script) => import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
const asText = (bytes) => new TextDecoder().decode(bytes);
const isSideModule = (name) => /\.(so|wasm)$/.test(name);
const pythonsNames = (files) => Object.keys(files).filter((name) => !name.startsWith(RUNTIME));

function install(FS, files) {
  const names = pythonsNames(files);
  for (const folder of new Set(names.map((name) => name.replace(/[^/]*$/, "")))) FS.mkdirTree(`${ROOT}/${folder}`);
  for (const name of names) FS.writeFile(`${ROOT}/${name}`, files[name], { canOwn: true });
}

/**
 * A snapshot does not say where side modules lie, such as NumPy's and the kernels. So all are linked before Python
 * starts, and then lie at the same places each time. Gives where they end, in memory and in the table of functions.
 */
function linkSideModules(module, files) {
  for (const name of pythonsNames(files).filter(isSideModule).sort()) {
    module.loadDynamicLibrary(`${ROOT}/${name}`, { global: false, nodelete: true }, {});
    module.FS.truncate(`${ROOT}/${name}`, 0); // Python only needs to find it.
  }
  return `${module._malloc(1 << 16)} ${module.wasmTable.length}`;
}

/** Pyodide fetches its runtime and its standard library, and hangs if the first will not run. Here it fetches nothing. */
function supplyRuntime(files, onfailure) {
  globalThis.fetch = async () => new Response(EMPTY_ZIP);
  WebAssembly.instantiateStreaming = (_, imports) =>
    WebAssembly.instantiate(files[`${RUNTIME}pyodide.asm.wasm`], imports).catch(onfailure);
}

async function start(files, options, onlinked) {
  const scripts = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => imported(files[RUNTIME + name]));
  const [{ loadPyodide }, { default: createModule }] = await Promise.all(scripts);
  return new Promise((resolve, reject) => {
    supplyRuntime(files, reject);
    function createPyodideModule(module) {
      module.onRuntimeInitialized = () => onlinked(linkSideModules(module, files), module);
      return createModule(module);
    }
    addEventListener("unhandledrejection", ({ reason }) => reject(reason));
    loadPyodide({
      createPyodideModule,
      indexURL: ROOT,
      lockFileContents: asText(files[`${RUNTIME}pyodide-lock.json`]),
      env: { PYTHONPATH: ROOT, PYTHONOPTIMIZE: "2", LANG: "C.UTF-8" },
      fsInit: (FS) => install(FS, files),
      ...options,
    }).then(resolve, reject);
  });
}

/** From the site's packs. It is three packs in turn, so that a worker can let go of two once it has started. */
export async function makeImage(packs, packages) {
  const files = Object.assign({}, ...(await Promise.all(packs.map(gunzipped))).map(unpacked));
  let linked;
  const python = await start(files, { _makeSnapshot: true }, (ends, { LDSO }) => {
    linked = { ends, LDSO };
  });
  python.runPython(`from kibitz.web.in_browser import warm_up; warm_up(${JSON.stringify(packages)})`);
  const handles = Object.entries(linked.LDSO.loadedLibsByHandle).map(([handle, { name }]) => [handle, name]);
  const links = new TextEncoder().encode(JSON.stringify({ ends: linked.ends, handles }));
  const [early, lasting] = [{}, {}];
  for (const name in files) (name.startsWith(RUNTIME) || isSideModule(name) ? early : lasting)[name] = files[name];
  return [{ memory: python.makeMemorySnapshot(), links }, early, lasting].map(packed);
}

export async function startFrom(image) {
  const [snapshot, ...parts] = await Promise.all(image.map((blob) => blob.arrayBuffer().then(unpacked)));
  const [files, links] = [Object.assign(...parts), JSON.parse(asText(snapshot.links))];
  const python = await start(files, { _loadSnapshot: snapshot.memory }, (ends, module) => {
    if (ends !== links.ends) throw new Error("its saved image does not fit");
    const { loadedLibsByHandle, loadedLibsByName } = module.LDSO;
    for (const [handle, name] of links.handles) loadedLibsByHandle[handle] = loadedLibsByName[name];
    module.growMemory(snapshot.memory.length);
  });
  // Pyodide holds on to its settings, and through them to these.
  for (const used of [snapshot, files]) for (const name in used) delete used[name];
  python._api.config._loadSnapshot = null;
  return python;
}
