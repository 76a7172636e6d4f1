// The service worker, which caches every file of one build. tools/site.py puts `DIGESTS` above
// this, and publishes it as keeper.js: browsers ask that address for updates, so it has to stay.
// A page has the files of just one build: the next takes over when no other page needs this one.

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** A host may have several sites, in different folders. */
const openCache = () => caches.open(`ricochet ${scope}`);

/** @param {string} url */
const nameOf = (url) =>
  url.startsWith(scope) && (url.slice(scope.length).split(/[?#]/)[0] || "index.html");

/** A file that two builds share is kept, and downloaded, once. @param {string} name */
const keyOf = (name) => `${scope}${name}?${encodeURIComponent(DIGESTS[name])}`;

/** @param {string} name */
async function file(name) {
  const cache = await openCache();
  const kept = await cache.match(keyOf(name));
  if (kept) return kept;
  // The digest refuses a file of another build. Some hosts add to HTML, though.
  const integrity = name.endsWith(".html") ? "" : `sha256-${DIGESTS[name]}`;
  const fetched = await fetch(scope + name, { cache: "no-cache", integrity });
  if (!fetched.ok) throw new Error(`${name}: ${fetched.status}`);
  // A copy forgets any redirection, and browsers run a script only if it has its type.
  const type = name.endsWith(".js") ? "text/javascript" : fetched.headers.get("Content-Type");
  const response = new Response(await fetched.blob(), { headers: { "Content-Type": type ?? "" } });
  await cache.put(keyOf(name), response.clone());
  return response;
}

async function dropOtherBuilds() {
  const [cache, wanted] = [await openCache(), Object.keys(DIGESTS).map(keyOf)];
  for (const key of await cache.keys()) if (!wanted.includes(key.url)) await cache.delete(key);
}

/** The page that asks for this will reload, but any other is in the middle of a game. */
async function takeOver() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => nameOf(url) === "index.html").length <= 1)
    await worker.skipWaiting();
}

worker.addEventListener("install", (event) => {
  event.waitUntil(Promise.all(Object.keys(DIGESTS).map(file)));
});
worker.addEventListener("message", (event) => event.waitUntil(takeOver()));
worker.addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([dropOtherBuilds(), worker.clients.claim()]));
});
worker.addEventListener("fetch", (event) => {
  const name = nameOf(event.request.url);
  if (name && Object.hasOwn(DIGESTS, name)) event.respondWith(file(name));
});
