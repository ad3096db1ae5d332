// The service worker. With no network, it gives the page that last started, whose files that page
// has kept and checks for itself. It never changes, so it has no update of its own to go wrong.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const MILLISECONDS_OF_PATIENCE = 4000;

/** @type {(request: Request, name: string) => Promise<Response>} */
async function newest(request, name) {
  const fresh = fetch(request).catch(() => Response.error());
  const kept = await caches.match(name, { cacheName: `retake ${worker.registration.scope}` }).catch(() => {});
  if (!kept) return fresh;
  const late = new Promise((go) => setTimeout(go, MILLISECONDS_OF_PATIENCE, kept));
  const answer = await Promise.race([fresh, late]);
  return answer.type === "error" || answer.status >= 500 ? kept : answer;
}

worker.addEventListener("fetch", (event) => {
  const [address, { scope }] = [event.request.url.split(/[?#]/)[0], worker.registration];
  if (event.request.mode === "navigate" && [scope, `${scope}index.html`].includes(address)) {
    event.respondWith(newest(event.request, scope));
  } else if ([`${scope}icon.png`, `${scope}manifest.json`].includes(address)) {
    event.respondWith(newest(event.request, address));
  }
});
