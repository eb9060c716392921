// The page's language. Sentences are filled as dicetable/words does it, from the same catalogues.

import { caption, upTo } from "./dom.js";
import { recall, remember } from "./preferences.js";

const GAP = /\{(\w+)(?::([^}]+))?\}/g;
const MOST_SEATS = 8;
const YEAR = 365 * 24 * 3600;
// The names that the table makes up for a seat, in every language, and the phrase of each.
const madeUp = new Map();
let catalogues, languages, language;

export const languageOfTag = (tag) => tag.split(/[-_]/)[0].replace(/^(nn|no)$/, "nb");

function browsersLanguage() {
  const tags = navigator.languages.map(languageOfTag);
  return tags.find((tag) => tag in catalogues) ?? "en";
}

// Takes the table's catalogues. Nothing else here works before that.
export function setUpText(words) {
  catalogues = words.catalogues;
  languages = Object.keys(catalogues);
  language = recall("language") ?? words.chosen ?? browsersLanguage();
  const seats = upTo(MOST_SEATS).map((number) => ({ code: "names.player", values: { number } }));
  for (const phrase of [{ code: "names.table" }, ...seats]) {
    for (const each of languages) madeUp.set(t(phrase.code, phrase.values, each), phrase);
  }
}

export const isMadeUp = (name) => madeUp.has(name);

// A game may have been started in another language, and its Player 1 is Spiller 1 here.
export const nameOf = ({ name }) => filled(name, undefined, language);

function listed(items, style, tongue) {
  if ((style === "and" || style === "or") && items.length > 1) {
    const values = { first: items.slice(0, -1).join(", "), last: items.at(-1) };
    return t(`format.${style}`, values, tongue);
  }
  return items.join(style === "+" ? "+" : ", ");
}

// A number's style is as in Python: ".1%" is a percentage, and ",.1f" has its thousands marked.
function styled(value, style, tongue) {
  const [, grouped, decimals, kind] = style.match(/^(,?)\.(\d)([f%])$/);
  return value.toLocaleString(tongue, {
    style: kind === "%" ? "percent" : "decimal",
    useGrouping: Boolean(grouped),
    minimumFractionDigits: Number(decimals),
    maximumFractionDigits: Number(decimals),
  });
}

function filled(value, style, tongue) {
  const phrase = value.code ? value : madeUp.get(value);
  if (phrase) return t(phrase.code, phrase.values, tongue);
  if (Array.isArray(value)) {
    const items = value.map((item) => filled(item, undefined, tongue));
    return listed(items, style, tongue);
  }
  return style ? styled(value, style, tongue) : String(value);
}

// The sentence with that code, its gaps filled with the values.
export function t(code, values = {}, tongue = language) {
  const forms = catalogues[tongue][code];
  const sentence = typeof forms === "string" ? forms : (forms[values.count] ?? forms.other);
  return sentence.replace(GAP, (_, name, style) => filled(values[name], style, tongue));
}

// Phrases from the table, one after the other.
export const say = (...phrases) => phrases.map(({ code, values }) => t(code, values)).join(" ");

export function translatePage() {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-text]")) caption(node, t(node.dataset.text));
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", t(node.dataset.label));
  }
}

export const currentLanguage = () => language;

export const nextLanguage = () => languages[(languages.indexOf(language) + 1) % languages.length];

export function switchLanguage() {
  language = nextLanguage();
  remember("language", language);
  // For the form that asks for the key, which has no script.
  document.cookie = `dicetable-language=${language}; max-age=${YEAR}; samesite=lax`;
}

export const number = (value, decimals = 0) =>
  value.toLocaleString(language, { maximumFractionDigits: Math.abs(value) < 100 ? decimals : 0 });

export const percent = (share) =>
  share.toLocaleString(language, {
    style: "percent",
    maximumFractionDigits: share > 0 && share < 0.01 ? 2 : 1,
  });

export const date = (stamp) =>
  new Date(stamp).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

export const withAnd = (items) => listed(items, "and", language);

export const added = (numbers) => numbers.join(" + ");

export const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

export const asSum = (dice) => (dice.length > 1 ? `${added(dice)} = ${total(dice)}` : `${dice}`);
