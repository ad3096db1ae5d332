// The corner menu, and the notices that cover the game. It stands still behind either.

import { attempt, game, part, tell } from "./parts.js";
import { applyCapture } from "./input.js";
import { focusGame } from "./typing.js";

const SECONDS_OF_TOAST = 6;

const cornerMenu = /** @type {HTMLDetailsElement} */ (part("menu"));

export const isCovered = () => cornerMenu.open || !part("notice").hidden;

export function tellOfCover() {
  part("paused").hidden = !cornerMenu.open || !part("notice").hidden;
  tell("covered", document.hidden || isCovered());
}

/** Gives the keys back to the game too. */
export function closeMenu() {
  cornerMenu.open = false;
  tellOfCover();
  focusGame();
}

/** @type {(names: string[]) => string} This page's address without some of its flags. */
export function addressWithout(names) {
  const address = new URL(location.href);
  names.forEach((name) => address.searchParams.delete(name));
  address.hash = "";
  return address.href;
}

/** @type {(words: string, dropped: string[]) => void} Starting again goes without the `dropped` flags. */
export function showNotice(words, dropped) {
  part("words").textContent = words;
  part("again").setAttribute("href", addressWithout(dropped));
  part("go-on").hidden = !game.isRunning;
  part("save-last").hidden = game.isRunning || !part("save-last").hasAttribute("href");
  part("notice").hidden = cornerMenu.open = false;
  tellOfCover();
  applyCapture();
}

export function hideNotice() {
  part("notice").hidden = true;
  closeMenu();
}

export function warnOfStorage() {
  if (part("toast").textContent) return;
  part("toast").textContent = "This browser does not let the game save here, so progress will not be kept.";
  part("toast").hidden = false;
  setTimeout(() => (part("toast").hidden = true), 1000 * SECONDS_OF_TOAST);
}

export function toggleFullScreen() {
  attempt(() => (document.fullscreenElement ? document.exitFullscreen() : part("game").requestFullscreen()));
}

export function listenToMenu() {
  part("opener").addEventListener("click", (event) => {
    event.preventDefault();
    if (cornerMenu.open) return closeMenu();
    cornerMenu.open = true;
    tellOfCover();
  });
  part("items").addEventListener("click", closeMenu);
  part("go-on").addEventListener("click", hideNotice);
  part("fullscreen").hidden = !document.fullscreenEnabled;
  part("fullscreen").addEventListener("click", toggleFullScreen);
  document.addEventListener("visibilitychange", tellOfCover);
}

/** Called at once, as the browser may make its offer while the game is still loading. */
export function listenToInstalling() {
  addEventListener("beforeinstallprompt", (offer) => {
    offer.preventDefault();
    part("install").hidden = false;
    part("install").onclick = () => {
      part("install").hidden = true;
      attempt(() => /** @type {Event & {prompt: () => Promise<void>}} */ (offer).prompt());
    };
  });
}
