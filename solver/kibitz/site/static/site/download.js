// Gets the engine's packs: from the cache, or else from the site, with progress. What arrives whole is kept at once.
import { sum } from "../parts/values.js";
import { ROOT } from "./cache.js";

const STALL_MS = 30_000;

const failure = (kind) => Object.assign(new Error(kind), { kind });

async function downloaded(address, size, onbytes) {
  const control = new AbortController();
  let stall = setTimeout(() => control.abort(), STALL_MS);
  const reply = await fetch(address, { signal: control.signal, cache: "no-store" });
  if (reply.status === 404) throw failure("outdated");
  const [reader, chunks] = [reply.body.getReader(), []];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    clearTimeout(stall);
    stall = setTimeout(() => control.abort(), STALL_MS);
    chunks.push(read.value);
    onbytes(read.value.length);
  }
  clearTimeout(stall);
  const blob = new Blob(chunks);
  if (blob.size !== size) throw failure("cut short");
  return blob;
}

async function sha256Of(blob) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function pack({ address, size, sha256 }, cache, onbytes) {
  const url = new URL(address, ROOT);
  const kept = await cache.get(url);
  if (kept) return kept;
  const blob = await downloaded(url, size, onbytes);
  // Over plain http there is no SHA-256, but no cache either, and gzip has a check of its own.
  if (crypto.subtle && (await sha256Of(blob)) !== sha256) throw failure("cut short");
  await cache.put(url, blob);
  return blob;
}

/** `onprogress` gets the bytes that have come, and those of the whole. A failure has a `kind`. */
export async function download(packs, cache, onprogress) {
  const come = packs.map(() => 0);
  async function get(described, index) {
    const blob = await pack(described, cache, (bytes) => {
      come[index] += bytes;
      onprogress(sum(come), sum(packs.map(({ size }) => size)));
    });
    come[index] = blob.size;
    return blob;
  }
  const outcomes = await Promise.allSettled(packs.map(get));
  const failed = outcomes.find(({ reason }) => reason);
  if (failed) throw failure(failed.reason.kind ?? "cut short");
  return outcomes.map(({ value }) => value);
}
