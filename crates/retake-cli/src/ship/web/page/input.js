// Which keys and pointers are the game's, and the cursor.

import { attempt, game, pageIs, part, stage, tell } from "./parts.js";
import { releaseButtons } from "./buttons.js";
import { closeMenu, isCovered } from "./menu.js";
import { setTouch } from "./picture.js";
import { fieldNeeds, focusGame } from "./typing.js";

/** The keys that would scroll a page which has this one in a frame. */
const SCROLLS = /^(Space|Arrow.*|Page.*|Home|End)$/;

let cursorStyle = "";
let wantsCapture = false;

/** @type {(name: string, rgba: Uint8Array, width: number, x: number, y: number) => void} */
export function setCursor(name, rgba, width, x, y) {
  const wasCaptured = wantsCapture;
  wantsCapture = name === "captured";
  // Until a click lets it be captured, the player needs to see it.
  cursorStyle = wantsCapture ? "default" : name;
  if (width) {
    const image = new ImageData(new Uint8ClampedArray(rgba), width);
    const canvas = Object.assign(document.createElement("canvas"), { width, height: image.height });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    cursorStyle = `url(${canvas.toDataURL()}) ${x} ${y}, ${cursorStyle}`;
  }
  applyCursor();
  if (wantsCapture !== wasCaptured) applyCapture();
}

export function applyCursor() {
  stage.style.cursor = part("bar").hidden ? cursorStyle : "";
}

/** A finger has no place under a lock, so only a mouse is ever captured. */
export function applyCapture() {
  const locks = wantsCapture && !pageIs("touch") && part("bar").hidden && !isCovered();
  if (locks) attempt(() => stage.requestPointerLock());
  else if (document.pointerLockElement) document.exitPointerLock();
}

/** @type {(key: KeyboardEvent) => boolean} */
function isBrowsers({ code, shiftKey, ctrlKey, metaKey }) {
  if (code === "F5") return !game.hasTools;
  if (code === "Tab") return shiftKey || ctrlKey;
  return code === "F12" || (!SCROLLS.test(code) && (ctrlKey || metaKey));
}

/** @type {(key: KeyboardEvent) => void} */
function hearKey(key) {
  const target = /** @type {Element} */ (key.target);
  const isReplay = !part("bar").hidden && !/^F\d/.test(key.code);
  if (isCovered() || isReplay || target.closest?.("#menu")) {
    const isWorked = target.matches?.(key.code === "Space" ? "button, summary" : "#scrub");
    if (SCROLLS.test(key.code) && !isWorked) key.preventDefault();
    if (key.code === "Escape") closeMenu();
    if (key.code === "Space" && isReplay && !isWorked && !key.repeat) part("pause").click();
  } else if (!fieldNeeds(key)) {
    if (!isBrowsers(key)) key.preventDefault();
    // A phone's own keyboard, and its volume buttons, are no sign of a real one.
    if (!pageIs("typing") && /^(Key|Arrow|Space|Enter)/.test(key.code)) setTouch(false);
    tell("input", key);
  }
}

export function listenToInput() {
  addEventListener("keydown", hearKey);
  addEventListener("keyup", (key) => tell("input", key));
  addEventListener("blur", (event) => {
    releaseButtons();
    tell("input", event);
  });
  part("game").addEventListener("wheel", (event) => {
    if (!part("notice").hidden || event.ctrlKey) return;
    event.preventDefault();
    tell("input", event);
  }, { passive: false });
  part("game").addEventListener("contextmenu", (event) => part("notice").hidden && event.preventDefault());

  /** @type {?number} The pointer that has closed the menu, which is all that it is to do. */
  let closer = null;
  stage.addEventListener("pointerdown", (event) => {
    closer = isCovered() ? event.pointerId : null;
    // The press is kept from the browser, which would otherwise have given a frame the focus.
    closeMenu();
    if (!document.pointerLockElement) attempt(() => stage.setPointerCapture(event.pointerId));
    if (event.pointerType === "mouse") setTouch(false);
    if (event.pointerType === "touch" && !pageIs("touch")) {
      // Only once it lifts, as the picture will move.
      addEventListener("pointerup", () => setTimeout(setTouch, 0, true), { once: true });
    }
    if (event.pointerType === "mouse") applyCapture();
    else if (document.pointerLockElement) document.exitPointerLock();
  });
  for (const name of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    stage.addEventListener(name, (event) => {
      event.preventDefault();
      if (event.pointerId !== closer) tell("input", event);
      else if (!event.buttons) closer = null;
    });
  }
  // A press beside the picture, on a button or on nothing, must not lose the keys either.
  part("game").addEventListener("pointerup", ({ target }) => {
    if (!(/** @type {Element} */ (target).closest("#menu, #bar, #notice"))) focusGame();
  }, true);
}
