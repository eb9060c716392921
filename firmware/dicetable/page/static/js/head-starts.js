// The head starts in New game. They belong to a name, so they follow a player from seat to seat.

import { el } from "./dom.js";
import { ruleField } from "./house-rules.js";
import { table } from "./link.js";
import { t } from "./text.js";

let amounts; // by the game, and then by the player's name in lower case

// Starts from those that the table remembers.
export function openHeadStarts() {
  amounts = {};
  for (const [game, saved] of Object.entries(table.head_starts)) {
    amounts[game] = Object.create(null); // any text may be a name
    for (const [name, amount] of Object.entries(saved)) amounts[game][name.toLowerCase()] = amount;
  }
}

export const headStartOf = (game, { name }) => amounts[game][name.toLowerCase()] ?? 0;

export function headStartsInWords(game, players) {
  const ahead = players.filter((player) => headStartOf(game, player));
  const words = ahead.map((player) => `${player.name}\u00a0${headStartOf(game, player)}`);
  return ahead.length > 0 && `${t(`${game}.head_start`)}: ${words.join(", ")}`;
}

export function headStartFields(game, players) {
  const most = table.games[game].most_head_start;
  const field = ({ name }) => {
    const key = name.toLowerCase();
    amounts[game][key] ??= 0;
    return el(
      "label",
      {},
      el("bdi", {}, name),
      ruleField(game, key, amounts[game], { least: 0, most }),
    );
  };
  return most > 0 && [el("h4", {}, t(`${game}.head_start`)), players.map(field)];
}
