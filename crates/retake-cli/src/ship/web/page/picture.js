// Where the picture is on the page, and how large.

import { game, pageIs, part, stage } from "./parts.js";

/** In the page's pixels: the least text that can be read, and the size that a menu's is zoomed to. */
const LEAST_TEXT = 12;
const MENU_TEXT = 20;

/** @type {number[]} The game's rectangle that has the player's attention, and the size of its text. */
let attention = [];
/** The page's pixels to one of the game's, and where on the stage the game's corner is. */
let view = { scale: 1, left: 0, top: 0 };

/** @type {(isTouch: boolean) => void} */
export function setTouch(isTouch) {
  if (pageIs("touch") === isTouch) return;
  part("game").classList.toggle("touch", isTouch);
  fitPicture();
}

/** @type {(focus: Float32Array) => void} */
export function magnify(focus) {
  if (focus.join() === attention.join()) return;
  attention = [...focus];
  fitPicture();
}

export const leastText = () => (pageIs("touch") ? LEAST_TEXT / view.scale : undefined);

export function newCanvas() {
  stage.querySelector("canvas")?.remove();
  return part("picture").appendChild(document.createElement("canvas"));
}

export function fitPicture() {
  // An iPhone's keyboard covers the page, where others shorten it.
  const above = pageIs("typing") && visualViewport?.scale === 1 ? visualViewport : null;
  part("game").style.cssText = above ? `top:${above.offsetTop}px;height:${above.height}px` : "";
  part("game").classList.toggle("wide", innerWidth > innerHeight);

  const { width, height } = stage.getBoundingClientRect();
  const whole = Math.min(width / game.width, height / game.height);
  const [x, y, across, down, em] = attention;
  const closer = Math.min(width / across, height / down, MENU_TEXT / em);
  const isZoomed = pageIs("touch") && whole * em < LEAST_TEXT + 1 && closer > 1.1 * whole;
  const scale = isZoomed ? closer : whole;
  /** @type {(room: number, side: number, middle: number) => number} */
  const start = (room, side, middle) =>
    isZoomed && side * scale > room
      ? Math.min(0, Math.max(room - side * scale, room / 2 - middle * scale))
      : (room - side * scale) / 2;
  view = { scale, left: start(width, game.width, x + across / 2), top: start(height, game.height, y + down / 2) };
  part("picture").style.cssText = isZoomed
    ? `left:${view.left}px;top:${view.top}px;width:${game.width * scale}px;height:${game.height * scale}px`
    : "";
  Object.entries(view).forEach(([name, value]) => stage.style.setProperty(`--${name}`, `${value}px`));
  const isCramped = scale < 0.55 && game.width > game.height && view.top > 36;
  part("turn").hidden = !pageIs("touch") || pageIs("wide") || !isCramped;
}

export function listenToSize() {
  new ResizeObserver(() => requestAnimationFrame(fitPicture)).observe(stage);
  for (const name of ["resize", "scroll"]) visualViewport?.addEventListener(name, fitPicture);
  setTouch(matchMedia("(pointer: coarse)").matches);
  fitPicture();
}
