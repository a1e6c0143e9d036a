// To import all that Kibitz needs takes seconds. So that is done once on each device, and Python's memory is kept.
// An image is a list of blobs: that memory, and the packs unzipped. Every worker that answers is started from it.
import { bytesOf, gunzipped, packed, textOf, unpacked, withBytes } from "./pack.js";
import { startPython } from "./python.js";

const BLOCK = 1 << 20; // Memory is kept in blocks. One that is all zeros is left out, and then costs a worker nothing.

/** It is the same whenever the side modules were linked at the same places. */
const layoutOf = (module) => `${module._malloc(1 << 16)} ${module.wasmTable.length}`;

function blocksInUse({ HEAP32 }) {
  const isUsed = (at) => HEAP32.subarray(at / 4, (at + BLOCK) / 4).some(Boolean);
  return Array.from({ length: Math.ceil(HEAP32.byteLength / BLOCK) }, (_, index) => index * BLOCK).filter(isUsed);
}

/** From the site's packs. `packages` are those of the games. */
export async function makeImage(packs, packages) {
  const unzipped = await Promise.all(packs.map(gunzipped));
  let early;
  const python = await startPython(unzipped, { _makeSnapshot: true }, (module) => {
    early = { module, layout: layoutOf(module), blocks: blocksInUse(module) };
  });
  python.runPython(`from kibitz.web.in_browser import warm_up; warm_up(${JSON.stringify(packages)})`);
  const { module, layout } = early;
  const snapshot = python.makeMemorySnapshot();
  const header = snapshot.subarray(0, snapshot.length - module.HEAPU8.length);
  const handles = Object.entries(module.LDSO.loadedLibsByHandle).map(([handle, { name }]) => [handle, name]);
  const facts = new TextEncoder().encode(JSON.stringify({ layout, handles, size: module.HEAPU8.length }));
  const blocks = [...new Set([...early.blocks, ...blocksInUse(module)])];
  const memory = blocks.map((at) => [at, module.HEAPU8.subarray(at, at + BLOCK)]);
  return [packed([["header", header], ["facts", facts], ...memory]), ...unzipped];
}

export function startFrom([memory, ...packs]) {
  const { header, facts, ...blocks } = unpacked(memory);
  const { layout, handles, size } = JSON.parse(textOf(facts));
  return startPython(packs, { _loadSnapshot: bytesOf(header) }, (module) => {
    if (layoutOf(module) !== layout) throw new Error("its saved image does not fit");
    for (const [handle, name] of handles) module.LDSO.loadedLibsByHandle[handle] = module.LDSO.loadedLibsByName[name];
    module.growMemory(size);
    for (const [at, block] of Object.entries(blocks)) withBytes(block, (bytes) => module.HEAPU8.set(bytes, Number(at)));
  });
}
