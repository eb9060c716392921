// The sheet for sound: this screen's two switches, and the table's volume and how much it says.

import { $, el, icon, redraw } from "./dom.js";
import { askForFloor, send, table } from "./link.js";
import { complain, openSheet } from "./sheets.js";
import { muted, toggleMute } from "./sound.js";
import {
  followSpeech,
  isSwitchedOn,
  localVoice,
  speak,
  speaks,
  switchSpeech,
  wantsToSpeak,
} from "./speech.js";
import { t } from "./text.js";

const sheet = $("sound");
let voice;

function choices(setting, values, label) {
  const choose = (value) =>
    complain(sheet, send({ do: "voice", [setting]: value }) ? "" : t("page.not_sent"));
  const row = $(setting);
  redraw(row, values, () =>
    values.map((value) => el("button", { value, onclick: () => choose(value) }, label(value))),
  );
  for (const button of row.children) {
    button.setAttribute("aria-pressed", button.value === String(voice?.[setting]));
  }
}

function whySilent() {
  if (!localVoice()) return t("page.no_voice");
  return wantsToSpeak() && !speaks() ? t("page.other_speaks") : "";
}

// Call it after anything that can change whether this screen sounds or speaks.
export function showSound(state) {
  voice = state?.speech ?? voice;
  askForFloor(wantsToSpeak());
  followSpeech();
  redraw($("open-sound"), muted(), () => icon(muted() ? "mute" : "sound"));
  $("sounds").checked = !muted();
  $("speaks").checked = isSwitchedOn();
  $("speaks").disabled = muted();
  $("why-silent").textContent = whySilent();
  choices("volume", table.volumes, String);
  choices("amount", table.amounts, (amount) => t(`amounts.${amount}`));
}

export const openSound = () => openSheet(sheet);

export function setUpSoundSheet() {
  $("sounds").addEventListener("click", () => {
    toggleMute();
    showSound();
  });
  $("speaks").addEventListener("click", ({ target }) => {
    switchSpeech(target.checked);
    showSound();
    if (target.checked) speak(t("page.speaking_here"));
  });
}
