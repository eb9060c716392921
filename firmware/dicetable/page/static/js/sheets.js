// What all the sheets that open over the table have in common.

import { $, caption, el, icon } from "./dom.js";
import { noteSheetChange } from "./taps.js";
import { say, t } from "./text.js";

// The table's own words for these are for a terminal: they name a command, or quote English.
const PLAINER = {
  "history.no_such_game": () => t("page.game_is_gone"),
  "history.being_played": () => t("page.being_played"),
  "history.damaged": () => t("page.games_damaged"),
  "history.unusable": () => t("page.games_unusable"),
  "server.bad_message": () => t("server.not_understood"),
  "server.not_saved": () => t("server.disk_refused"),
};

export function setUpSheets() {
  for (const sheet of document.querySelectorAll("dialog")) {
    const onclick = () => sheet.close();
    sheet
      .querySelector("header")
      .append(
        el("button", { class: "shut bare", "data-label": "page.close", onclick }, icon("close")),
        el("p", { class: "complaint", role: "alert" }),
        el("p", { class: "no-contact", "data-text": "page.offline" }),
      );
    sheet.addEventListener("close", noteSheetChange);
  }
}

export function openSheet(sheet) {
  complain(sheet, "");
  if (sheet.open) return;
  noteSheetChange();
  sheet.showModal();
}

// Why something failed: the table's reason, or that it did not answer.
export const reasonFor = ({ phrase }) =>
  phrase ? (PLAINER[phrase.code]?.() ?? say(phrase)) : t("page.no_answer");

// `trouble` is a sentence, or the error of a request. It stays in view at the top of the sheet.
export function complain(sheet, trouble) {
  const text = typeof trouble === "string" ? trouble : reasonFor(trouble);
  sheet.querySelector(".complaint").textContent = text;
}

// Asks before something is lost. The browser's own box would have its buttons in another language.
export function confirmed(question, yes) {
  const sheet = $("confirm");
  $("confirm-title").textContent = question;
  caption($("confirm-yes"), yes);
  sheet.returnValue = "";
  openSheet(sheet);
  return new Promise((answer) =>
    sheet.addEventListener("close", () => answer(sheet.returnValue === "yes"), { once: true }),
  );
}
