// Takes: saving one, picking one, and the bar of one that is playing.

import { game, part, tell } from "./parts.js";
import { applyCapture, applyCursor } from "./input.js";
import { addressWithout, showNotice } from "./menu.js";
import { focusGame } from "./typing.js";

/** The game reads no larger take. */
const MOST_BYTES = 256 << 20;
/** The flags that would bring a take back. */
export const REPLAY_FLAGS = ["replay", "headless"];

const scrubber = /** @type {HTMLInputElement} */ (part("scrub"));
let isScrubbing = false;
let pickedBytes = new Uint8Array();

/** @type {(bytes: Uint8Array) => void} */
export function offerTake(bytes) {
  URL.revokeObjectURL(part("save").getAttribute("href") ?? "");
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  for (const id of ["save", "save-last"]) Object.assign(part(id), { href, download: `${game.name}.take` });
}

/** @type {(path: string) => Promise<ArrayBuffer>} */
export async function fetchTake(path) {
  const response = await fetch(path, { mode: "same-origin" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

export const pickedTake = () => pickedBytes;

/** @type {(words: string) => void} */
export const refuse = (words) => showNotice(words, game.flags);

/** @type {(tick: number, length: number, rate: number, isPaused: boolean) => void} */
export function showReplay(tick, length, rate, isPaused) {
  const time = (/** @type {number} */ ticks) =>
    `${Math.floor(ticks / rate / 60)}:${String(Math.floor(ticks / rate) % 60).padStart(2, "0")}`;
  const words = `Replay ${time(tick)} / ${time(length)}`;
  if (part("clock").textContent !== words) part("clock").textContent = words;
  scrubber.max = String(length);
  if (!isScrubbing) scrubber.value = String(tick);
  part("pause").classList.toggle("play", isPaused);
  part("pause").setAttribute("aria-label", isPaused ? "Play" : "Pause");
  if (part("bar").hidden) setBar(true);
}

/** @type {(shows: boolean) => void} */
export function setBar(shows) {
  part("bar").hidden = !shows;
  part("leave").setAttribute("href", addressWithout([...REPLAY_FLAGS, "ticks"]));
  applyCursor();
  applyCapture();
}

export function listenToTakes() {
  const picker = /** @type {HTMLInputElement} */ (part("picker"));
  part("save").addEventListener("click", () => tell("save"));
  part("play").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    try {
      if (file.size > MOST_BYTES) throw new Error("it is too large to be a take");
      pickedBytes = new Uint8Array(await file.arrayBuffer());
      tell("take", file.name);
    } catch (error) {
      refuse(`cannot read \`${file.name}\`: ${/** @type {Error} */ (error).message}`);
    }
    // So that the same one can be picked again.
    picker.value = "";
  });

  part("pause").addEventListener("click", () => tell("pause", !part("pause").classList.contains("play")));
  scrubber.addEventListener("input", () => tell("seek", null, scrubber.valueAsNumber));
  scrubber.addEventListener("pointerdown", () => {
    isScrubbing = true;
    tell("pause", true);
  });
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (isScrubbing = false));
  part("take-over").addEventListener("click", () => {
    tell("takeOver");
    setBar(false);
    focusGame();
  });
}
