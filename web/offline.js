// The service worker. It keeps one whole release, so that the site opens with no network.
// `build.py` fills in the two constants. A release's files are in a folder named after their contents, so no page can
// get some from one release and some from another.

const RELEASE = "RELEASE_FOLDER";
const FILES = RELEASE_FILES;

/** Sites on one host share their caches. */
const PREFIX = `ecosphere ${registration.scope} `;
const CACHE = PREFIX + RELEASE;
/** Milliseconds, after which a network that does not answer counts as none. */
const PATIENCE = 5000;

async function fetchPage() {
  const page = await fetch("./", { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) });
  if (!page.ok) throw new Error(`the server answered ${page.status}`);
  return page;
}

/** If any of it fails, the release before stays as it is. */
async function keepThisRelease() {
  const page = await (await fetchPage()).text();
  if (!page.includes(RELEASE)) throw new Error("the page is of another release");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put("./", new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await skipWaiting();
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await clients.claim();
}

/** The page comes from the network if it can, so that a new release is taken at once. */
async function answer(request) {
  const kept = (what) => caches.match(what, { cacheName: CACHE });
  const address = request.url.split(/[?#]/)[0];
  if (address === registration.scope || address === `${registration.scope}index.html`) {
    return fetchPage().catch(() => kept("./"));
  }
  return (await kept(request)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepThisRelease()));
addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
