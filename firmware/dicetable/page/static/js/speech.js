// Says what the table says, in one of the browser's own voices, if this is the screen that speaks.

import { recall, remember } from "./preferences.js";
import { muted, playTune } from "./sound.js";
import { currentLanguage, languageOfTag, say } from "./text.js";

const STALE = 1; // seconds; a line that is later than this is not worth saying
const AFTER_HUSH = 30; // milliseconds; a browser may drop what comes right after a cancel
const RATE = 1.1;
// Apple's list begins with joke voices, and does not mark its plain ones.
const PLAIN = /^(Samantha|Daniel|Karen|Nora)\b/;
const engine = window.speechSynthesis; // a television may have none

let [isDefault, hasFloor, state, scriptId, timers] = [false, false, null, null, []];

// Only a voice on the device itself: the others send the players' names to a server.
export function localVoice() {
  const rank = (voice) =>
    4 * voice.default + 2 * PLAIN.test(voice.name) + (voice.lang === navigator.language);
  return (engine?.getVoices() ?? [])
    .filter((voice) => voice.localService && languageOfTag(voice.lang) === currentLanguage())
    .sort((one, other) => rank(other) - rank(one))[0];
}

export const isSwitchedOn = () => (recall("speaks") ?? (isDefault ? "yes" : "no")) === "yes";

export const switchSpeech = (isOn) => remember("speaks", isOn ? "yes" : "no");

export const wantsToSpeak = () => isSwitchedOn() && !muted() && Boolean(localVoice());

export const speaks = () => hasFloor && wantsToSpeak();

export function speak(text, onend = null) {
  const [utterance, voice] = [new SpeechSynthesisUtterance(text), localVoice()];
  if (!voice) return;
  const volume = state?.speech.loudness ?? 1;
  engine.speak(Object.assign(utterance, { voice, lang: voice.lang, volume, rate: RATE, onend }));
}

function hush() {
  if (scriptId !== null) engine.cancel();
  timers.forEach(clearTimeout);
  [scriptId, timers] = [null, []];
}

// A new script cuts the last one short, and takes its reminders with it.
function followScript() {
  if (!state || !speaks()) return hush();
  const { id, lines } = state.speech;
  if (id === scriptId) return;
  hush();
  scriptId = id;
  const age = (Date.now() - state.arrived) / 1000;
  for (const line of lines.filter((each) => each.in - age > -STALE)) {
    const fanfare = () => id === scriptId && line.tune.length > 0 && playTune(line.tune, 0);
    const delay = Math.max(AFTER_HUSH, (line.in - age) * 1000);
    timers.push(setTimeout(() => speak(say(...line.phrases), fanfare), delay));
  }
}

// With null, as when contact is lost, nothing more is said.
export function followSpeech(next = state) {
  state = next;
  followScript();
}

// Of the screens that want to speak, the table lets the last one that asked.
export function giveFloor(isGiven) {
  hasFloor = isGiven;
  followScript();
}

export function setUpSpeech(table, onVoices) {
  isDefault = table.kind !== "real";
  // The list is empty until the browser has loaded it.
  engine?.addEventListener("voiceschanged", onVoices);
  // Safari speaks only once it has been made to in answer to a tap.
  addEventListener("click", () => speaks() && !engine.speaking && speak(""), { once: true });
}
