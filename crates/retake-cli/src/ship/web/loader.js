// Fetches a game behind a loading bar, and starts it. The game makes the rest of the page.

const loading = /** @type {HTMLElement} */ (document.getElementById("loading"));
const bar = /** @type {HTMLProgressElement} */ (loading.querySelector("progress"));
const build = `?${loading.dataset.build}`;

/**
 * @param {string} name
 * @returns {Promise<Uint8Array>}
 */
async function download(name) {
  const response = await fetch(name + build).catch(() => {
    throw new Error(`${name} could not be fetched`);
  });
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status} for ${name}`);
  }
  const counter = new TransformStream({
    /** @param {Uint8Array} chunk */
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** @returns {Promise<void>} */
async function start() {
  if (location.protocol === "file:") {
    throw new Error("it must come from a web server, such as `retake web --serve`");
  }
  const [glue, wasm, assets] = await Promise.all([
    import(`./game.js${build}`),
    download("game_bg.wasm"),
    download("assets.pack"),
  ]);
  Object.assign(globalThis, { retakeAssets: assets });
  await glue.default({ module_or_path: wasm });
  if (loading.isConnected) {
    throw new Error("its `main` ended without running a `Game`");
  }
}

// A stack overflow, or running out of memory, stops the game before it can say so itself.
addEventListener("error", ({ error }) => {
  const [notice, words] = ["notice", "words"].map((id) => document.getElementById(id));
  const isFatal = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
  if (isFatal && notice?.hidden && words) {
    words.textContent = `The game has stopped: ${error.message}`;
    notice.hidden = false;
  }
});

start().catch((/** @type {Error} */ error) => {
  loading.textContent = `The game cannot start: ${error.message}`;
  document.body.replaceChildren(loading);
  console.error(loading.textContent);
});
