// The connection to the table. It mends itself, and every message brings the whole state.

import { sleep } from "./dom.js";

const SILENCE = 5500; // the table says something every 2 s
const RETRY = 700;
// A tap this soon after a change was meant for what was there before: half of a double tap, say.
const SETTLING = 450;

export const news = new EventTarget();
let socket, watchdog, version;
let wantsFloor = false;
let [changedAt, lastTap] = [-Infinity, {}];
let requests = new AbortController();

const tell = (type, detail) => news.dispatchEvent(new CustomEvent(type, { detail }));

export function connect() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = new WebSocket(`ws://${location.host}/ws${wantsFloor ? "?speaks" : ""}`);
  socket.onclose = () => lost(RETRY);
  socket.onmessage = ({ data }) => {
    expect();
    const message = JSON.parse(data);
    if (message.type === "state") {
      // The table's own moves do not change what Undo means, and must not keep it from working.
      if (message.version !== version && !message.table_moved) changedAt = performance.now();
      version = message.version;
    }
    tell(message.type, message);
  };
  expect();
}

// A screen says that it wants to speak when it connects.
export function askForFloor(isWanted) {
  if (isWanted === wantsFloor) return;
  wantsFloor = isWanted;
  if (socket) connect();
}

function expect() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => lost(0), SILENCE);
}

function lost(delay) {
  // On a network that has gone, a request can hang for minutes.
  requests.abort();
  requests = new AbortController();
  tell("offline");
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, delay);
  // A socket cannot say why it was refused. If the key was renewed, the front page asks for it.
  fetch("/api/table").then(
    (response) => response.status === 401 && location.reload(),
    () => {},
  );
}

export const settled = () => performance.now() - changedAt > SETTLING;

// Whether a tap on that control is meant: not right after a change, nor the second of two.
export function isMeant(control) {
  const now = performance.now();
  if (!settled() || (control === lastTap.control && now - lastTap.at <= SETTLING)) return false;
  lastTap = { control, at: now };
  return true;
}

// Nothing is queued: what cannot be sent now would be stale later.
export function send(message) {
  if (socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

// Counts only if the table is still as this screen shows it.
export const play = (message) => send({ version, ...message });

export const tap = (message, control = message.do) => isMeant(control) && play(message);

export const request = (path, options) => fetch(path, { ...options, signal: requests.signal });

// If the table refuses, the error has the `phrase` that says why.
export async function ask(path, options) {
  const response = await request(path, options);
  if (!response.ok) {
    const phrase = JSON.parse(response.headers.get("Dicetable-Refusal"));
    throw Object.assign(new Error(await response.text()), { phrase });
  }
  return response.status === 204 ? null : response.json();
}

export async function askUntilAnswered(path, onSilence = () => {}) {
  for (;;) {
    const answer = await ask(path).catch(onSilence);
    if (answer) return answer;
    await sleep(1000);
  }
}

document.addEventListener("visibilitychange", () => socket && !document.hidden && connect());
addEventListener("online", () => socket && connect());
addEventListener("offline", () => socket && lost(0));
