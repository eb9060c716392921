// Plays the buzzer's tunes, on something more like a xylophone.

import { recall, remember } from "./preferences.js";
import { onGesture } from "./taps.js";

const LOWER = 4; // the tunes are pitched for a piezo, two octaves too high for a xylophone
let audio, output, lastId;
let volume = 1;

export const muted = () => recall("muted") === "yes";

export function toggleMute() {
  remember("muted", muted() ? "no" : "yes");
  hush();
}

onGesture(() => (audio ??= new AudioContext()).resume());

function hush() {
  output?.disconnect();
  output = null;
}

function strike(hertz, delay, ring, loudness) {
  if (muted() || audio?.state !== "running") return;
  if (!output) (output = audio.createGain()).connect(audio.destination);
  const at = audio.currentTime + delay;
  for (const [overtone, share] of [
    [1, 1],
    [4, 0.2],
  ]) {
    const [bar, decay] = [audio.createOscillator(), audio.createGain()];
    bar.frequency.value = hertz * overtone;
    decay.gain.setValueAtTime(loudness * share * volume, at);
    decay.gain.exponentialRampToValueAtTime(0.001, at + ring / overtone);
    bar.connect(decay).connect(output);
    bar.start(at);
    bar.stop(at + ring);
  }
}

export function playTune(tune, delay) {
  for (const [hertz, seconds] of tune) {
    if (hertz) strike(hertz / LOWER, delay, seconds + 0.3, 0.27);
    delay += seconds;
  }
}

// Where there are words, the tune is left out, since it would drown them.
export function playCue({ sound, speech }, isSpoken) {
  volume = speech.loudness;
  const [isNew, isFirst] = [sound.id !== lastId, lastId === undefined];
  lastId = sound.id;
  if (!isNew || isFirst || sound.in < -1) return;
  hush();
  if (!(isSpoken && speech.lines.length > 0)) playTune(sound.tune, Math.max(0, sound.in));
}

export function rattle(delay) {
  for (let bounce = 0; bounce < 7; bounce++) {
    const at = delay + 0.6 * (1 - 0.7 ** bounce) + Math.random() * 0.03;
    strike(900 + Math.random() * 900, at, 0.04, 0.2 * 0.8 ** bounce);
  }
}
