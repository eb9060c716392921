// A game's house rules: in words, and as fields to change them with.

import { el } from "./dom.js";
import { t } from "./text.js";

const FEW = 12; // numbers; with no more to choose among, a list is easier than typing

const valueName = (game, value) =>
  typeof value === "string" ? t(`${game}.values.${value}`) : value;

// `rules` is a list of names and values.
export const rulesInWords = (game, rules) =>
  rules
    .filter(([, value]) => value !== false)
    .map(([name, value]) => {
      const label = t(`${game}.rules.${name}`);
      return value === true ? label : `${label}:\u00a0${valueName(game, value)}`;
    })
    .join(" · ");

// The table says which values a house rule may have here. The field updates `rules` at each
// input, and not when it loses the focus, or the tap that took the focus would hit a redrawn card.
export function ruleField(game, name, rules, { values, least, most }) {
  const value = rules[name];
  if (typeof value === "boolean") {
    const oninput = ({ target }) => (rules[name] = target.checked);
    return el("input", { name, type: "checkbox", checked: value, oninput });
  }
  if (!values && most - least >= FEW) {
    const oninput = ({ target }) =>
      (rules[name] = Math.min(most, Math.max(least, Math.round(target.value))));
    const onchange = ({ target }) => (target.value = rules[name]);
    return el("input", { name, type: "number", min: least, max: most, value, oninput, onchange });
  }
  values ??= Array.from({ length: most - least + 1 }, (_, index) => least + index);
  if (!values.includes(value)) rules[name] = values[0];
  return el(
    "select",
    { name, oninput: ({ target }) => (rules[name] = values[target.selectedIndex]) },
    values.map((each) =>
      el("option", { value: each, selected: each === value }, valueName(game, each)),
    ),
  );
}
