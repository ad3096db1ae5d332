// Buttons, pads and sticks for thumbs. Each keeps its place while it is hidden, so that none moves
// from under a finger.

import { part, tell } from "./parts.js";

/** @typedef {{label: string, place: string, x: number, y: number, isStick: boolean, parts: number[], asked: number}} Wanted */
/** @typedef {Wanted & {element: HTMLElement, finger: ?number, pushes: number[]}} Thumb */

const WAYS = [[-1, 0], [1, 0], [0, -1], [0, 1]];
/** As shares of a pad's radius: where a finger starts to count, and where a stick is at its end. */
const DEAD_ZONE = 0.2;
const FULL_LEAN = 0.6;
/** @type {Record<string, string>} */
const HOLDERS = { left: "left", right: "right", top: "small", at: "stage" };

/** @type {Map<string, Thumb>} */
const thumbs = new Map();
/** @type {Wanted[]} */
let nextThumbs = [];

/** @type {(label: string, place: string, x: number, y: number, isStick: boolean, parts: Uint32Array, asked: number) => void} */
export function addButton(label, place, x, y, isStick, parts, asked) {
  nextThumbs.push({ label, place, x, y, isStick, parts: [...parts], asked });
}

export function showButtons() {
  thumbs.forEach((thumb) => (thumb.asked = 0));
  for (const wanted of nextThumbs) {
    const key = JSON.stringify({ ...wanted, asked: 0 });
    const thumb = thumbs.get(key) ?? makeThumb(wanted);
    thumbs.set(key, Object.assign(thumb, wanted));
  }
  nextThumbs = [];
  thumbs.forEach(paintThumb);
}

export function removeButtons() {
  releaseButtons();
  thumbs.forEach((thumb) => thumb.element.remove());
  thumbs.clear();
  part("left").hidden = part("right").hidden = true;
}

export function releaseButtons() {
  thumbs.forEach((thumb) => pushThumb(thumb, null));
}

/** @type {(wanted: Wanted) => Thumb} */
function makeThumb(wanted) {
  const { label, place, x, y, isStick, parts } = wanted;
  const element = part(HOLDERS[place]).appendChild(document.createElement("div"));
  /** @type {Thumb} */
  const thumb = { ...wanted, element, finger: null, pushes: parts.map(() => 0) };
  element.className = "thumb";
  element.setAttribute("role", "button");
  element.setAttribute("aria-label", label);
  if (parts.length > 1) {
    element.classList.add("pad", ...(isStick ? ["stick"] : []));
    element.append(...parts.map(() => document.createElement("i")));
  } else if (place === "top" && label === "Pause") {
    element.classList.add("pause");
  } else {
    element.textContent = label === "Escape" ? "Esc" : label;
  }
  if (place === "at") {
    element.style.left = `calc(var(--left) + ${x} * var(--scale))`;
    element.style.top = `calc(var(--top) + ${y} * var(--scale))`;
  }
  for (const name of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    element.addEventListener(name, (event) => {
      event.preventDefault();
      event.stopPropagation();
      const isDown = name === "pointerdown";
      if (isDown) element.setPointerCapture(event.pointerId);
      if (isDown || thumb.finger === event.pointerId) pushThumb(thumb, isDown || name === "pointermove" ? event : null);
    });
  }
  return thumb;
}

/** @type {(thumb: Thumb, event: ?PointerEvent) => void} With no event, it is let go. */
function pushThumb(thumb, event) {
  const isPad = event && thumb.parts.length > 1;
  const pushes = isPad ? leanOf(thumb, event) : thumb.parts.map(() => (event ? 1 : 0));
  pushes.forEach((push, at) => push === thumb.pushes[at] || tell("button", thumb.parts[at], push));
  Object.assign(thumb, { pushes, finger: event?.pointerId ?? null });
  paintThumb(thumb);
}

/** @type {(thumb: Thumb, event: PointerEvent) => number[]} */
function leanOf(thumb, event) {
  const { left, top, width } = thumb.element.getBoundingClientRect();
  const [x, y] = [event.clientX - left, event.clientY - top].map((along) => (2 * along) / width - 1);
  const length = Math.hypot(x, y);
  if (length < DEAD_ZONE) return [0, 0, 0, 0];
  const counts = (/** @type {number} */ at) => (thumb.asked >> at) & 1 || thumb.pushes[at] > 0;
  const cosines = WAYS.map(([across, down], at) => (counts(at) ? (x * across + y * down) / length : 0));
  if (thumb.isStick) return cosines.map((cosine) => Math.max(0, cosine) * Math.min(1, length / FULL_LEAN));
  // Diagonals get a third of the circle, and a way that has no neighbour gets most of theirs.
  const least = Math.max(0.25, Math.min(0.5, Math.max(...cosines)));
  return cosines.map((cosine) => (cosine >= least ? 1 : 0));
}

/** @type {(thumb: Thumb) => void} */
function paintThumb({ element, asked, finger, pushes }) {
  element.classList.toggle("idle", !asked && finger === null);
  element.classList.toggle("down", finger !== null);
  // A side keeps its room from then on, so that the picture does not swell and shrink.
  if (asked && element.parentElement) element.parentElement.hidden = false;
  element.querySelectorAll("i").forEach((arrow, at) => {
    arrow.style.visibility = (asked >> at) & 1 ? "" : "hidden";
    arrow.classList.toggle("down", pushes[at] > 0);
  });
  const [left, right, up, down] = pushes;
  if (pushes.length > 1) element.style.setProperty("--lean", `${60 * (right - left)}% ${60 * (down - up)}%`);
}
