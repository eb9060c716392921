// The page's language.

import { caption } from "./dom.js";
import en from "./en.js";
import nb from "./nb.js";
import { recall, remember } from "./preferences.js";

function preferred() {
  const known = navigator.languages.find((tag) => /^(en|nb|nn|no)\b/i.test(tag));
  return known && !/^en/i.test(known) ? "nb" : "en";
}

let language = recall("language") ?? preferred();
export let t = language === "nb" ? nb : en;

export function translatePage() {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-text]")) caption(node, t[node.dataset.text]);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", t[node.dataset.label]);
  }
}

export function switchLanguage() {
  [language, t] = language === "nb" ? ["en", en] : ["nb", nb];
  remember("language", language);
  translatePage();
}

export const isUnnamed = (name, seat) => [en, nb].some((words) => words.player(seat + 1) === name);

export const number = (value, decimals = 0) =>
  value.toLocaleString(language, { maximumFractionDigits: Math.abs(value) < 100 ? decimals : 0 });

export const percent = (share) =>
  share.toLocaleString(language, {
    style: "percent",
    maximumFractionDigits: share > 0 && share < 0.01 ? 2 : 1,
  });

export const date = (stamp) =>
  new Date(stamp).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

export const listed = (items) => new Intl.ListFormat(language).format(items.map(String));

export const added = (numbers) => numbers.join(" + ");

export const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

export const asSum = (dice) => (dice.length > 1 ? `${added(dice)} = ${total(dice)}` : `${dice}`);
