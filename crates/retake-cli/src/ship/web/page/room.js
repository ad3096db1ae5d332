// "Invite", the waiting room, and the socket to a relay. Only a game with the feature `net` has this
// script. The other side of `retakeRoom` is the library's src/browser/room.rs.

import { attempt, build, part, tell } from "./parts.js";
import { focusGame } from "./typing.js";

const MOST_WAITING = 2048;
const MOST_UNSENT = 65536;
const INVITATION = "#join=";

/** `retake web --serve` has a relay of its own, and says on which port. */
const servedPort = document.querySelector("[data-relay]")?.getAttribute("data-relay");
const relayAddress = servedPort ? `ws://${location.hostname}:${servedPort}` : (build.relay ?? "");

/** @type {(id: string) => HTMLInputElement} */
const roomField = (id) => /** @type {HTMLInputElement} */ (part(id));

/** @type {WebSocket | null} */
let socket = null;
/** @type {Uint8Array[]} */
let incoming = [];
/** @type {string[]} */
let closings = [];
/** @type {Worker | null} */
let pulse = null;
let matchCode = "";

/** @type {(url: string) => void} */
function connectSocket(url) {
  closeSocket();
  try {
    socket = new WebSocket(url);
  } catch (error) {
    closings = [`0 ${/** @type {Error} */ (error).message}`];
    return;
  }
  const [ownIncoming, ownClosings] = [incoming, closings];
  socket.binaryType = "arraybuffer";
  socket.addEventListener("close", ({ code, reason }) => ownClosings.push(`${code} ${reason}`));
  socket.addEventListener("message", ({ data }) => {
    if (data instanceof ArrayBuffer && ownIncoming.length < MOST_WAITING) ownIncoming.push(new Uint8Array(data));
  });
}

function closeSocket() {
  socket?.close();
  [socket, incoming, closings] = [null, [], []];
}

/** @type {(message: Uint8Array<ArrayBuffer>) => void} */
function sendMessage(message) {
  if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < MOST_UNSENT) socket.send(message);
}

/** @type {(text: string) => string | undefined} The code in a link. */
function codeIn(text) {
  const written = text.split(INVITATION)[1];
  return written ? (new URLSearchParams(`code=${written}`).get("code") ?? undefined) : undefined;
}

/** @type {(isRunning: boolean) => void} A hidden page's own timers are slowed, but a worker's are not. */
function setMatch(isRunning) {
  part("game").classList.toggle("match", isRunning);
  part("invite").hidden = part("join").hidden = isRunning || !relayAddress;
  part("leave-match").hidden = !isRunning;
  part("room").hidden = true;
  matchCode = "";
  pulse?.terminate();
  pulse = null;
  if (!isRunning) return;
  // Each waits for the last to be answered, so none pile up while a phone has the page frozen.
  const script = "onmessage = () => setTimeout(postMessage, 12, 0)";
  pulse = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  const ask = pulse.postMessage.bind(pulse, 0, {});
  pulse.addEventListener("message", () => {
    ask();
    if (document.hidden) tell("pulse");
  });
  ask();
}

/** @type {(isJoining: boolean) => void} */
function openRoom(isJoining) {
  part("room").hidden = false;
  part("room-asking").hidden = !isJoining;
  part("room-waiting").hidden = isJoining;
}

/** @type {(json: string) => void} Whatever a player has called themselves goes in as text. */
function showRoom(json) {
  if (!json) {
    part("room").hidden = true;
    return focusGame();
  }
  /** @type {[string, string, [string, string][], string, boolean]} */
  const [heading, code, rows, trouble, canStart] = JSON.parse(json);
  openRoom(false);
  part("room-heading").textContent = heading;
  part("room-trouble").textContent = trouble;
  part("room-start").hidden = !canStart;
  const line = (/** @type {[string, string]} */ words) => {
    const item = Object.assign(document.createElement("li"), { className: words[1] ? "" : "empty" });
    item.append(...words.map((textContent) => Object.assign(document.createElement("bdi"), { textContent })));
    return item;
  };
  part("room-seats").replaceChildren(...rows.map(line));
  if (code === matchCode) return;
  // After the `#`, it is sent to no server. In the page's own address, it lets a reload come back.
  const fragment = INVITATION + encodeURIComponent((matchCode = code));
  roomField("room-link").value = location.origin + location.pathname + fragment;
  attempt(() => history.replaceState(null, "", fragment));
}

async function copyLink() {
  roomField("room-link").select();
  const text = roomField("room-link").value;
  // A page that is not secure, or is in a frame, may have only the old way.
  const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  part("room-copy").textContent = isCopied || document.execCommand("copy") ? "Copied" : "Copy it by hand";
}

/** @type {() => string | undefined} */
function offerMatches() {
  part("game").insertAdjacentHTML("beforeend", part("room-parts").innerHTML);
  part("corner").prepend(part("invite"));
  part("items").append(part("join"), part("leave-match"));
  if (!relayAddress) console.info('"Invite" is hidden, as this build has no relay: see `retake web --help`.');
  attempt(() => (roomField("room-name").value = localStorage.getItem("retake-name") ?? ""));
  // The game must not take these for its own.
  for (const kind of ["keydown", "keyup", "pointerdown", "pointerup", "mousedown", "contextmenu", "wheel", "paste"]) {
    part("room").addEventListener(kind, (event) => event.stopPropagation());
  }
  part("invite").addEventListener("click", () => tell("match"));
  part("join").addEventListener("click", () => {
    openRoom(true);
    setTimeout(() => part("room-code").focus());
  });
  part("room-asking").addEventListener("submit", (event) => {
    event.preventDefault();
    tell("match", codeIn(roomField("room-code").value) ?? roomField("room-code").value);
  });
  part("room-cancel").addEventListener("click", () => showRoom(""));
  part("room-copy").addEventListener("click", copyLink);
  part("room-start").addEventListener("click", () => tell("start"));
  for (const link of ["room-leave", "leave-match"]) {
    part(link).addEventListener("click", () => {
      attempt(() => history.replaceState(null, "", location.pathname + location.search));
      tell("leave");
    });
  }
  part("room-name").addEventListener("input", () => {
    attempt(() => localStorage.setItem("retake-name", roomField("room-name").value));
    tell("rename");
  });
  addEventListener("hashchange", () => codeIn(location.hash) && location.reload());
  return codeIn(location.hash);
}

Object.assign(globalThis, {
  retakeRoom: {
    relay: () => relayAddress,
    offer: offerMatches,
    playerName: () => roomField("room-name").value,
    show: showRoom,
    connect: connectSocket,
    disconnect: closeSocket,
    send: sendMessage,
    receive: () => incoming.shift(),
    takeClosing: () => closings.pop(),
    setMatch,
  },
});
