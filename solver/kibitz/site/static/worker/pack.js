// Many files as one blob: the length of an index, the index of names and sizes as JSON, and then the files.
// They stay in the blob, which the browser keeps on disk, until they are read. Only a worker can use this.
export const bytesOf = (file) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(0, file.size)));
export const textOf = (file) => new TextDecoder().decode(bytesOf(file));

/** By name, each with the `size` and the `slice` of a blob. Real ones are slow to make by the thousand. */
export function unpacked(pack) {
  let end = 4 + new DataView(bytesOf(pack.slice(0, 4)).buffer).getUint32(0);
  const entries = JSON.parse(textOf(pack.slice(4, end))).map(([name, size]) => {
    const start = end;
    end += size;
    return [name, { size, slice: (from, to) => pack.slice(start + from, start + Math.min(to, size)) }];
  });
  if (end !== pack.size) throw new Error("a file of the engine is damaged");
  return Object.fromEntries(entries);
}

/** From pairs of a name and its bytes. */
export function packed(files) {
  const index = new TextEncoder().encode(JSON.stringify(files.map(([name, bytes]) => [name, bytes.length])));
  const length = new DataView(new ArrayBuffer(4));
  length.setUint32(0, index.length);
  return new Blob([length, index, ...files.map(([, bytes]) => bytes)]);
}

export const gunzipped = (blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).blob();

/** An idle worker collects no garbage. So a large file is freed once it is used, by sending it to a closed port. */
export function withBytes(file, use) {
  const [bytes, { port1, port2 }] = [bytesOf(file), new MessageChannel()];
  const result = use(bytes);
  port2.close();
  port1.postMessage(null, [bytes.buffer]);
  port1.close();
  return result;
}
