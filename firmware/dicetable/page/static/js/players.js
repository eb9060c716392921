// Everybody's clock or score.

import { $, el, redraw } from "./dom.js";
import { coloured, token } from "./pieces.js";
import { number, t } from "./text.js";
import { hoursOf, seatShown } from "./words.js";

function standing(state, seat, name) {
  const { tiles, game } = state;
  if (!tiles) return t.hours(hoursOf(state, seat));
  if (game.round === 0) return tiles.bids[tiles.contenders.indexOf(seat)] ?? "–";
  // Nought is the best score there is, and only shutting the box earns it.
  if (game.totals[name] === 0 && !state.winners.includes(seat)) return "–";
  return [number(game.totals[name]), el("small", {}, ` ${t.points(game.totals[name])}`)];
}

function row(state, player, seat) {
  const won = state.winners.includes(seat);
  const current = state.seat !== null && seat === seatShown(state);
  const roles = [current && t.has_turn, won && t.winner, player.skill && t.by_table];
  return el(
    "li",
    { "aria-current": current && "true", class: won && "winner", ...coloured(player) },
    token(state.setup.players, seat),
    el("bdi", { class: player.skill && "by-table" }, player.name),
    el("span", { class: "unseen" }, roles.filter(Boolean).join(", ")),
    el("span", { class: "score" }, standing(state, seat, player.name)),
  );
}

export function showPlayers(state) {
  const { game, setup } = state;
  $("players").hidden = !state.has_game;
  $("players").classList.toggle("many", setup.players.length > 4);
  redraw($("players"), [game, setup, state.tiles?.bids, seatShown(state)], () => [
    setup.players.map((player, seat) => row(state, player, seat)),
    setup.rules.rounds > 1 &&
      game.round > 0 &&
      el("li", { class: "round" }, t.round(game.round, setup.rules.rounds)),
  ]);
}
