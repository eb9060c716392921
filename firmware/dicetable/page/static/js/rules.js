// The rules in a few lines, and the keys.

import { $, el, fill } from "./dom.js";
import { t } from "./text.js";

function inForce(rules) {
  const chosen = Object.entries(rules).filter(([, value]) => value !== false);
  const words = chosen.map(([name, value]) =>
    value === true ? t.options[name] : `${t.options[name]}: ${t.values[value] ?? value}`,
  );
  return words.length > 0 && el("p", { class: "aside" }, `${t.in_this_game} ${words.join(" · ")}`);
}

export function openRules(setup) {
  const games = Object.keys(t.games).sort((a, b) => (b === setup?.game) - (a === setup?.game));
  const section = (game) => [
    el("h3", {}, t.games[game]),
    el(
      "ol",
      {},
      t.how_to_play[game].map((line) => el("li", {}, line)),
    ),
    game === setup?.game && inForce(setup.rules),
  ];
  const legend = (title, lines) => [
    el("h3", {}, title),
    el(
      "dl",
      {},
      lines.map(([key, does]) => [el("dt", {}, key), el("dd", {}, does)]),
    ),
  ];
  fill(
    $("rules-text"),
    games.map(section),
    legend(t.buttons, t.presses),
    legend(t.keyboard, t.keys),
  );
  $("rules").showModal();
}
