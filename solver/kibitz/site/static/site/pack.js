// Many files as one: the length of an index, the index of names and sizes as JSON, and then the files.

/** Bytes by name. They all share the pack's memory. */
export function unpacked(buffer) {
  let end = 4 + new DataView(buffer).getUint32(0);
  const entries = JSON.parse(new TextDecoder().decode(buffer.slice(4, end))).map(([name, size]) => {
    end += size;
    return [name, new Uint8Array(buffer, end - size, size)];
  });
  return Object.fromEntries(entries);
}

/** Names must be ASCII. The first file starts at a multiple of 4. */
export function packed(files) {
  const sizes = JSON.stringify(Object.keys(files).map((name) => [name, files[name].length]));
  const index = sizes.padEnd(8 * Math.ceil(sizes.length / 8));
  const length = new DataView(new ArrayBuffer(4));
  length.setUint32(0, index.length);
  return new Blob([length, index, ...Object.values(files)]);
}

export const gunzipped = (blob) =>
  new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
