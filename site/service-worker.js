// The service worker, which caches every file of one build. tools/site.py puts `BUILD` and
// `DIGESTS` above this, and publishes it as keeper.js, the address that browsers ask for updates.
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

const downloads = new BroadcastChannel("download");
let downloaded = 0;

/** Read a response, and tell the page how far the download has got. @param {Response} response */
async function bodyOf(response) {
  const [reader, chunks] = [response.body?.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    chunks.push(read.value);
    downloaded += read.value.length;
    downloads.postMessage(downloaded);
  }
  return new Blob(chunks);
}

/** Some hosts add to HTML, so the page is known by the build that it names, and not by its digest.
 * @param {string} name @param {Blob} body */
async function isOfThisBuild(name, body) {
  if (name === "index.html") return (await body.text()).includes(BUILD);
  const digest = await crypto.subtle.digest("SHA-256", await body.arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest))) === DIGESTS[name];
}

/** A file of this build, from the cache or else from the host. @param {string} name */
async function file(name) {
  const cache = await openCache();
  const kept = await cache.match(keyOf(name));
  if (kept) return kept;
  const fetched = await fetch(scope + name, { cache: "no-cache" });
  const body = await bodyOf(fetched);
  if (!(await isOfThisBuild(name, body))) throw new Error(`${name} is not of this build`);
  // A copy forgets any redirection, and browsers run a script only if it has its type.
  const type = name.endsWith(".js") ? "text/javascript" : fetched.headers.get("Content-Type");
  const response = new Response(body, { headers: { "Content-Type": type ?? "" } });
  await cache.put(keyOf(name), response.clone());
  return response;
}

/** Cache every file, with a second try for each. Those that came are kept even if others fail. */
async function install() {
  const tries = Object.keys(DIGESTS).map((name) => file(name).catch(() => file(name)));
  await Promise.allSettled(tries);
  await Promise.all(tries);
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

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("message", (event) => event.waitUntil(takeOver()));
worker.addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([dropOtherBuilds(), worker.clients.claim()]));
});
worker.addEventListener("fetch", (event) => {
  const name = nameOf(event.request.url);
  if (name && Object.hasOwn(DIGESTS, name)) event.respondWith(file(name));
});
