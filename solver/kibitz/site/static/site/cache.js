// The cache that the service worker keeps for a build. What the page puts there, that worker need not fetch again.
export const ROOT = new URL("../../../../", import.meta.url);

/** It may be missing, as over plain http, or full. Then nothing is kept, and the service worker says so. */
export async function cacheOf(build) {
  const cache = await globalThis.caches?.open(`kibitz ${ROOT} ${build}`).catch(() => null);
  return {
    get: async (url) =>
      cache
        ?.match(url)
        .then((reply) => reply?.blob())
        .catch(() => null),
    put: async (url, blob) => cache?.put(url, new Response(blob)).catch(() => {}),
    drop: async (url) => cache?.delete(url).catch(() => {}),
  };
}
