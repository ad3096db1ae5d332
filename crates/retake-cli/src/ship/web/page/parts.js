// What the page's scripts share. The tool joins them into one module, so each top-level name is
// unique among them, and each import is one line.

/** @typedef {{name: string, bytes: number, crc: number}} Listed */

/** @type {(id: string) => HTMLElement} */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{id: string, version: string, files: Listed[], late: Listed[], relay?: string}} */
export const build = JSON.parse(part("build").textContent ?? "");

export const stage = part("stage");

export const game = {
  name: "",
  width: 1,
  height: 1,
  isRunning: false,
  hasTools: false,
  /** @type {string[]} The names in the address that it takes as flags. */
  flags: [],
  /** @type {((kind: string, value: unknown, number: number) => void) | null} Until it has stopped for good. */
  hear: null,
};

/** @type {(kind: string, value?: unknown, number?: number) => void} Sends the game a `Signal`. */
export const tell = (kind, value = null, number = 0) => game.hear?.(kind, value, number);

/** @type {(name: string) => boolean} */
export const pageIs = (name) => part("game").classList.contains(name);

/** @type {(work: () => unknown) => Promise<void>} Does what a browser may lack or refuse. Neither is an error. */
export const attempt = async (work) => {
  try {
    await work();
  } catch {
    // The game goes on without it.
  }
};
