// Keeps one build whole, in a cache of its own. `site/layout.py` puts SITE above: the build, its index, and its files.
// A new build takes over as soon as it is whole. Pages that are open go on with theirs, whose addresses differ.
const { scope } = registration;
const PREFIX = `kibitz ${scope} `;
const CACHE = PREFIX + SITE.build;

const pages = async () =>
  (await clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(scope));

async function keepFile(cache, address, digest) {
  if (await cache.match(address)) return;
  const integrity = `sha256-${btoa(digest.replace(/../g, (pair) => String.fromCharCode(Number.parseInt(pair, 16))))}`;
  const isShared = address.startsWith("engine/");
  const reply = (isShared && (await caches.match(address))) || (await fetch(address, { integrity, cache: "no-cache" }));
  // Anew, since a page may not be served from a reply that was redirected.
  const headers = { "content-type": reply.headers.get("content-type") ?? "" };
  await cache.put(address, new Response(await reply.blob(), { headers }));
}

/** Fetches what is missing, since other apps at this origin can delete caches too. The index goes in last. */
async function keep() {
  try {
    const cache = await caches.open(CACHE);
    await Promise.all(Object.entries(SITE.digests).map(([address, digest]) => keepFile(cache, address, digest)));
    if (!(await cache.match(scope)))
      await cache.put(scope, new Response(SITE.index, { headers: { "content-type": "text/html" } }));
    return "whole";
  } catch (error) {
    return error.name === "QuotaExceededError" ? "full" : "cut short";
  }
}

async function install() {
  const kept = await keep();
  if (kept === "whole") return skipWaiting();
  for (const page of await pages()) page.postMessage({ build: SITE.build, kept });
  throw new Error(kept);
}

/** Caches are listed as they were made, so this spares that of a newer build which is on its way. */
async function deleteEarlierBuilds() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.slice(0, Math.max(names.indexOf(CACHE), 0)).map((name) => caches.delete(name)));
}

async function answerPage({ source, data }) {
  if (data.build === SITE.build && (await pages()).length === 1) await deleteEarlierBuilds();
  source.postMessage({ build: SITE.build, kept: await keep() });
}

async function served(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const isOfAnyBuild = /^(builds|engine)\//.test(address.slice(scope.length));
  const options = isOfAnyBuild ? {} : { cacheName: CACHE };
  const inAnyForm = async () => (await caches.match(address, options)) ?? caches.match(`${address}index.html`, options);
  return (await inAnyForm().catch(() => null)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(answerPage(event)));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(served(event.request));
});
