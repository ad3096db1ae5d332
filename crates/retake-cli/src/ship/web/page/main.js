// Fetches a game behind a loading bar, starts it, and offers it the page. The other side of
// `retakePage` is the library's src/browser/page.rs.

import { attempt, build, game, part, stage, tell } from "./parts.js";
import { addButton, removeButtons, showButtons } from "./buttons.js";
import { download, fetchLateFiles, keepForOffline, lateFile, openShelf } from "./downloads.js";
import { listenToInput, setCursor } from "./input.js";
import { hideNotice, listenToInstalling, listenToMenu, showNotice, toggleFullScreen, warnOfStorage } from "./menu.js";
import { leastText, listenToSize, magnify, newCanvas } from "./picture.js";
import { REPLAY_FLAGS, fetchTake, listenToTakes, offerTake, pickedTake, refuse, setBar, showReplay } from "./takes.js";
import { listenToTyping, placeCaret } from "./typing.js";

/** @type {Uint8Array[]} The pack of assets, until the game has taken it. */
const packs = [];
let problem = "its `main` ended without running a `Game`.";

/** @type {(version: string, name: string, width: number, height: number, hear: typeof game.hear) => boolean} */
function openPage(version, name, width, height, hear) {
  if (version !== build.version) {
    problem = `it uses Retake ${version}, and the \`retake\` tool that made this page is ${build.version}.`;
    return false;
  }
  Object.assign(game, { name, width, height, hear });
  stage.setAttribute("aria-label", (document.title = name));
  part("loading").remove();
  part("game").hidden = false;
  [listenToSize, listenToInput, listenToTyping, listenToMenu, listenToTakes].forEach((listen) => listen());
  return true;
}

/** @type {(names: string) => string} */
function flagsInAddress(names) {
  const query = new URLSearchParams(location.search);
  game.flags = names.split("\0").filter((name) => name && query.has(name));
  const withValue = (/** @type {string} */ name) => (query.get(name) ? `${name}=${query.get(name)}` : name);
  return game.flags.map((name) => `--${withValue(name).replaceAll("\0", "")}\0`).join("");
}

/** Undoes what the last session asked for, but for full screen. */
function resetPage() {
  document.title = game.name;
  setCursor("default", new Uint8Array(), 0, 0, 0);
  placeCaret([]);
  removeButtons();
  setBar(false);
}

/** @type {(hasTools: boolean) => void} */
function beginSession(hasTools) {
  Object.assign(game, { hasTools, isRunning: true });
  resetPage();
  part("save").hidden = false;
  hideNotice();
}

/** @type {(words: string, isFailure: boolean) => void} A flag may be what failed, so none is kept then. */
function endSession(words, isFailure) {
  // Whatever fails after a trap is only its wreckage.
  if (!game.hear) return;
  if (isFailure) console.error(words);
  game.isRunning = false;
  resetPage();
  showNotice(words, isFailure ? game.flags : REPLAY_FLAGS);
}

/** A panic ends in a trap. So do a stack overflow and a lack of memory, before the game can say so. */
function listenToTraps() {
  addEventListener("error", ({ error }) => {
    const isTrap = error instanceof WebAssembly.RuntimeError || ["RangeError", "InternalError"].includes(error?.name);
    if (!isTrap) return;
    if (game.isRunning || part("notice").hidden) endSession(`The game has stopped: ${error.message}`, true);
    game.hear = null;
    part("play").hidden = true;
    part("save").hidden = part("save-last").hidden;
  });
}

async function start() {
  if (location.protocol === "file:") {
    throw new Error("it must come from a web server, such as `retake web --serve`.");
  }
  const counts = build.files.map(() => 0);
  const total = build.files.reduce((sum, file) => sum + file.bytes, 0);
  const show = (/** @type {number} */ at, /** @type {number} */ bytes) => {
    counts[at] = bytes;
    const value = counts.reduce((sum, count) => sum + count);
    Object.assign(part("progress"), { max: total, value });
    if (!part("progress").hidden) part("amount").textContent = `${Math.floor((100 * value) / total)}%`;
  };
  show(0, 0);
  await openShelf();
  const files = build.files.map((file, at) => download(file, (bytes) => show(at, bytes)));
  const [script, wasm, pack] = await Promise.all(files);
  packs.push(pack);
  const glue = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  await glue.default({ module_or_path: wasm });
  if (part("game").hidden) throw new Error(problem);
  attempt(keepForOffline);
  fetchLateFiles();
}

Object.assign(globalThis, {
  retakePage: {
    open: openPage,
    begin: beginSession,
    end: endSession,
    pack: () => packs.pop(),
    askForFrame: () => requestAnimationFrame(() => tell("frame")),
    picture: () => part("picture"),
    setTitle: (/** @type {string} */ title) => (document.title = title),
    isFullScreen: () => Boolean(document.fullscreenElement),
    addButton, fetchTake, flagsInAddress, lateFile, leastText, magnify, newCanvas, offerTake, pickedTake,
    placeCaret, refuse, setCursor, showButtons, showReplay, toggleFullScreen, warnOfStorage,
  },
});

// The bar is gone if `check.js` has found the browser too old.
if (!part("progress").hidden) {
  listenToTraps();
  listenToInstalling();
  start().catch((/** @type {Error} */ error) => {
    const words = `The game cannot start: ${error.message}`;
    if (!part("game").hidden) return endSession(words, true);
    console.error((part("amount").textContent = words));
    part("progress").hidden = true;
    part("retry").hidden = false;
    part("retry").addEventListener("click", (event) => {
      event.preventDefault();
      location.reload();
    });
  });
}
