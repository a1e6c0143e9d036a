// Gets the engine's parts: from the cache, or else from the site, with progress. What arrives whole is kept at once.
export const ROOT = new URL("../../../../", import.meta.url);
const STALL_MS = 30_000;

/** The site no longer has this build. */
export class Outdated extends Error {}

async function downloaded(address, size, onbytes) {
  const control = new AbortController();
  let stall = setTimeout(() => control.abort(), STALL_MS);
  const reply = await fetch(address, { signal: control.signal, cache: "no-store" });
  if (reply.status === 404) throw new Outdated();
  const [reader, chunks] = [reply.body.getReader(), []];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    clearTimeout(stall);
    stall = setTimeout(() => control.abort(), STALL_MS);
    chunks.push(read.value);
    onbytes(read.value.length);
  }
  clearTimeout(stall);
  const blob = new Blob(chunks);
  if (blob.size !== size) throw new Error("cut short");
  return blob;
}

async function sha256Of(blob) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The cache is the service worker's, which so need not fetch the part again. There is none over plain http. */
async function part({ address, size, sha256 }, build, onbytes) {
  const url = new URL(address, ROOT);
  const cache = await globalThis.caches?.open(`kibitz ${ROOT} ${build}`).catch(() => null);
  const kept = await cache?.match(url);
  if (kept) return kept.blob();
  const blob = await downloaded(url, size, onbytes);
  if (cache && (await sha256Of(blob)) !== sha256) throw new Error("damaged");
  await cache?.put(url, new Response(blob)).catch(() => {}); // Storage is full, which the service worker reports.
  return blob;
}

/** Adds to `parts` those that it lacks. `onprogress` gets the bytes that have come, and those of the whole. */
export async function download({ engine, build }, parts, onprogress) {
  const come = {};
  const total = (sizeOf) => Object.keys(engine).reduce((sum, name) => sum + sizeOf(name), 0);
  async function get(name) {
    parts[name] ??= await part(engine[name], build, (bytes) => {
      come[name] = (come[name] ?? 0) + bytes;
      onprogress(
        total((each) => parts[each]?.size ?? come[each] ?? 0),
        total((each) => engine[each].size),
      );
    });
  }
  const failure = (await Promise.allSettled(Object.keys(engine).map(get))).find(({ reason }) => reason);
  if (failure) throw failure.reason;
}
