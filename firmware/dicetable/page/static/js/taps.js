// Which taps are meant. A tap is timed by its own stamp, since a slow phone may handle it late.

// Milliseconds. A tap this soon after a change was meant for what was there before.
const AFTER_MOVE = 450;
const AFTER_SHEET = 300;

let [tappedAt, movedAt, sheetChangedAt] = [0, -Infinity, -Infinity];
let lastTap = {};

export const noteMove = () => (movedAt = performance.now());

export const noteSheetChange = () => (sheetChangedAt = performance.now());

// Whether the tap that is being handled came well after the last move.
export const isSettled = () => tappedAt - movedAt > AFTER_MOVE;

// Whether the tap on that control is meant: not right after a move, nor the second of two.
export function isMeant(control) {
  const isSecond = control === lastTap.control && tappedAt - lastTap.at <= AFTER_MOVE;
  if (isSecond || !isSettled()) return false;
  lastTap = { control, at: tappedAt };
  return true;
}

// Calls the listener at each touch, click and key, which is when a browser lets sound start.
// On iOS, a touch gives a click only if it lands on a control.
export function onGesture(listener) {
  for (const type of ["touchend", "click", "keydown"]) {
    addEventListener(type, listener, { capture: true });
  }
}

function noteTap(event) {
  if (!event.isTrusted) return;
  tappedAt = event.timeStamp;
  // The second half of a double tap lands on whatever the first has put under the finger.
  if (event.type === "click" && event.detail && tappedAt - sheetChangedAt < AFTER_SHEET) {
    event.preventDefault();
    event.stopPropagation();
  }
}

for (const type of ["pointerdown", "click", "keydown"]) {
  addEventListener(type, noteTap, { capture: true });
}
