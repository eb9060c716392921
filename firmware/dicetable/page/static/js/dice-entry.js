// Fixing a misread die, and entering a throw by hand.

import { $, el, fill, upTo } from "./dom.js";
import { play } from "./link.js";
import { die } from "./pieces.js";
import { t } from "./text.js";

const ONE_DIE = 0;
const DOUBLE_TAP = 300;
let openedOn;

// It is sent as soon as both dice are known, which for a fix is the first tap.
function open(state, title, kind, known, due) {
  const faces = [known[0], known[1] ?? (known.length ? ONE_DIE : undefined)];
  const [dialog, openedAt] = [$("dice-entry"), performance.now()];
  const choose = (index, face, event) => {
    if (event.detail && performance.now() - openedAt < DOUBLE_TAP) return;
    faces[index] = face;
    for (const button of event.currentTarget.parentNode.children) {
      button.setAttribute("aria-pressed", button === event.currentTarget);
    }
    if (faces.includes(undefined)) return $("faces").children[1 - index].firstChild.focus();
    play({ do: kind, dice: faces.filter(Boolean), version: state.version });
    dialog.close();
  };
  const option = (index, face) =>
    el(
      "button",
      {
        "aria-label": face || t.not_thrown,
        "aria-pressed": String(faces[index] === face),
        "data-face": face,
        onclick: (event) => choose(index, face, event),
      },
      face ? die(face) : t.not_thrown,
    );
  const row = (index) =>
    el(
      "div",
      { role: "group", "aria-label": t.die(index + 1) },
      upTo(6).map((face) => option(index, face)),
      index === 1 && due.includes(1) && option(index, ONE_DIE),
    );
  openedOn = state.version;
  $("entry-title").textContent = title;
  fill($("faces"), row(0), row(1));
  dialog.showModal();
  $("faces").querySelector("button").focus();
}

export const openFix = (state) => open(state, t.fix_title, "fix", state.fixable.dice, state.fixable.due);

export const openEntry = (state) => open(state, t.enter_title, "throw", [], state.dice_due);

export const openChange = (state) =>
  open(state, t.fix_title, "throw", state.question.dice, state.dice_due);

// Once the game has moved on, the dialog is about a throw that is no longer the last.
export function closeIfStale(state) {
  if (state.version !== openedOn) $("dice-entry").close();
}

$("dice-entry").addEventListener("keydown", (event) => {
  if (/^[0-6]$/.test(event.key)) {
    event.target.parentNode.querySelector(`[data-face="${event.key}"]`)?.click();
  }
});
