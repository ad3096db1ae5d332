// In old syntax and apart from the rest, so that a browser that is too old can still say so.

(function () {
  // The start of a module, with one type of function that gives a vector.
  var usesSimd = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);
  if (typeof WebAssembly === "object" && WebAssembly.validate(usesSimd)) return;
  var bar = /** @type {HTMLElement} */ (document.getElementById("progress"));
  var amount = /** @type {HTMLElement} */ (document.getElementById("amount"));
  bar.hidden = true;
  amount.textContent =
    "This browser cannot run the game, as it lacks WebAssembly's SIMD instructions. " +
    "Update it, or open this page in a recent Firefox, Chrome or Safari (16.4 or later).";
})();
