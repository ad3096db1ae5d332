// Input methods, a phone's keyboard and pasting. A browser offers these only to a field of the page,
// so an invisible one has the focus while the game accepts text.

import { part, stage, tell } from "./parts.js";
import { fitPicture } from "./picture.js";

/** The code of a key that an input method has taken. */
const TAKEN = 229;
/** @type {Record<string, string>} */
const EDITS = { deleteContentBackward: "Backspace", insertLineBreak: "Enter", insertParagraph: "Enter" };

const field = /** @type {HTMLInputElement} */ (part("typing"));

/** Gives the keys to the field if it is in use, and else to the stage. */
export const focusGame = () => (field.hidden ? stage : field).focus({ preventScroll: true });

/** @type {(caret: ArrayLike<number>) => void} */
export function placeCaret(caret) {
  const [left, top, height] = Array.from(caret, (share) => `${100 * share}%`);
  const isTyping = caret.length > 0 && part("bar").hidden === true;
  if (isTyping) Object.assign(field.style, { left, top, height });
  if (field.hidden !== isTyping) return;
  field.hidden = !isTyping;
  field.value = "";
  part("game").classList.toggle("typing", isTyping);
  focusGame();
  fitPicture();
}

/** @type {(key: KeyboardEvent) => boolean} Whether the browser must have a key to itself, to compose or to paste. */
export function fieldNeeds(key) {
  const pastes = key.shiftKey && key.key === "Insert";
  return !field.hidden && (pastes || key.isComposing || key.keyCode === TAKEN || key.key === "Dead");
}

export function listenToTyping() {
  field.addEventListener("compositionupdate", ({ data }) => tell("composed", data));
  field.addEventListener("compositionend", ({ data }) => {
    field.value = "";
    tell("typed", data);
  });
  field.addEventListener("paste", (event) => {
    event.preventDefault();
    tell("pasted", event.clipboardData?.getData("text/plain"));
  });
  // A key that the game has heard causes none of these.
  field.addEventListener("beforeinput", (event) => {
    if (event.isComposing) return;
    if (event.inputType === "insertText") tell("typed", event.data);
    else if (event.inputType in EDITS) tell("tapped", EDITS[event.inputType]);
    else return;
    event.preventDefault();
  });
  // A phone opens its keyboard only for a field that gains the focus within a tap.
  stage.addEventListener("touchend", (event) => {
    const { top, height } = field.getBoundingClientRect();
    const apart = Math.abs(event.changedTouches[0].clientY - top - height / 2);
    if (field.hidden || apart > Math.max(height, 16)) return;
    event.preventDefault();
    field.blur();
    focusGame();
  });
}
