// Fetching the game's files, and keeping them for when there is no network. A file is used only if
// it has the length and checksum that this very page lists, so two builds can never be mixed.

import { attempt, build } from "./parts.js";
/** @import { Listed } from "./parts.js" */

const SECONDS_BEFORE_RETRY = 15;
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** @type {Cache | undefined} */
let shelf;
/** @type {Promise<unknown>[]} */
const shelving = [];
/** @type {Map<Listed, Uint8Array>} */
const arrived = new Map();
/** The late files that are yet to be fetched, with any that the game is waiting for first. */
let awaited = [...build.late];

/** @type {(file: Listed) => string} */
const addressOf = (file) => new URL(`${file.name}?${file.crc}`, location.href).href;

/** @type {(bytes: Uint8Array, file: Listed) => boolean} */
function isWhole(bytes, file) {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ bytes[at]) & 255];
  return bytes.length === file.bytes && ~crc >>> 0 === file.crc;
}

/** A frame keeps nothing, as its host gives each upload a new address. */
export async function openShelf() {
  const name = `retake ${new URL(".", location.href)}`;
  if (top === self) await attempt(async () => (shelf = await caches.open(name)));
}

/** @type {(file: Listed, cache: RequestCache, count: (bytes: number) => void) => Promise<Uint8Array<ArrayBuffer>>} */
async function fetchWhole(file, cache, count) {
  const response = await fetch(addressOf(file), { cache }).catch(() => {
    throw new Error(`${file.name} could not be fetched. Check your connection.`);
  });
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status} for ${file.name}.`);
  }
  const [reader, bytes] = [response.body.getReader(), new Uint8Array(file.bytes)];
  let length = 0;
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) break;
    length += value.length;
    if (length > bytes.length) break;
    bytes.set(value, length - value.length);
    count(length);
  }
  if (length === bytes.length && isWhole(bytes, file)) return bytes;
  throw new Error(
    length < bytes.length
      ? `the download of ${file.name} was cut off, or the game has just been updated.`
      : `${file.name} is damaged, or the game has just been updated.`,
  );
}

/** @type {(file: Listed, count: (bytes: number) => void) => Promise<Uint8Array<ArrayBuffer>>} */
export async function download(file, count) {
  const kept = await shelf?.match(addressOf(file)).then((it) => it?.arrayBuffer()).catch(() => {});
  if (kept && isWhole(new Uint8Array(kept), file)) {
    count(file.bytes);
    return new Uint8Array(kept);
  }
  // The browser's own cache may be holding a bad copy.
  const bytes = await fetchWhole(file, "default", count).catch(() => fetchWhole(file, "reload", count));
  const stored = shelf?.put(addressOf(file), new Response(bytes));
  stored?.catch(() => {});
  if (stored && build.files.includes(file)) shelving.push(stored);
  return bytes;
}

/** The page is kept only once its files are, and the last build's go only after that. */
export async function keepForOffline() {
  if (!shelf) return;
  // Not waited for, as keeping this build must not hang on it.
  attempt(() => navigator.serviceWorker.register("worker.js"));
  await Promise.all(shelving);
  const isThisBuild = async (/** @type {Response=} */ page) => (await page?.clone().text())?.includes(build.id);
  if (await isThisBuild(await shelf.match("."))) return;
  const page = await fetch(location.pathname, { cache: "no-cache" });
  if (!(await isThisBuild(page))) return;
  const others = [".", "icon.png", "manifest.json"].map((name) => new URL(name, location.href).href);
  // A copy, as a response that was redirected cannot answer a navigation.
  await shelf.put(".", new Response(await page.blob()));
  const wanted = new Set([...others, ...[...build.files, ...build.late].map(addressOf)]);
  for (const request of await shelf.keys()) {
    if (!wanted.has(request.url)) await shelf.delete(request);
  }
  await shelf.addAll(others.slice(1));
}

/** Fetches long music, one file at a time, while the game runs. */
export async function fetchLateFiles() {
  const warned = new Set();
  for (let file; (file = awaited.shift()); ) {
    try {
      if (!arrived.has(file)) arrived.set(file, await download(file, () => {}));
    } catch (error) {
      if (!warned.has(file)) console.warn(`Some music is silent for now: ${/** @type {Error} */ (error).message}`);
      warned.add(file);
      awaited.push(file);
      if (awaited.every((it) => warned.has(it))) {
        await new Promise((go) => setTimeout(go, 1000 * SECONDS_BEFORE_RETRY));
      }
    }
  }
}

/** @type {(id: bigint, mustWait: boolean) => Uint8Array | undefined} A file's id is its length and its CRC. */
export function lateFile(id, mustWait) {
  const file = build.late.find((it) => ((BigInt(it.bytes) << 32n) | BigInt(it.crc)) === id);
  if (!file) return undefined;
  if (awaited.includes(file)) awaited = [file, ...awaited.filter((other) => other !== file)];
  if (mustWait && !arrived.has(file)) {
    attempt(() => {
      // Nothing else can wait within a tick, and it gives bytes only as the letters of this encoding.
      const request = new XMLHttpRequest();
      request.open("GET", addressOf(file), false);
      request.overrideMimeType("text/plain; charset=x-user-defined");
      request.send();
      const bytes = Uint8Array.from(request.responseText, (letter) => letter.charCodeAt(0));
      if (isWhole(bytes, file)) arrived.set(file, bytes);
    });
  }
  return arrived.get(file);
}
