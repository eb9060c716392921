// What there is to say about a state, for the eye and for a screen reader alike.

import { added, asSum, listed, number, t, total } from "./text.js";

export const nameAt = (state, seat) => state.setup.players[seat].name;

export const hoursOf = (state, seat) => state.game.done[nameAt(state, seat)];

// The seat that the page is about: a turn that has ended stays until it is handed over.
export const seatShown = (state) =>
  state.waits_for_ok || state.revealing ? state.last.seat : (state.seat ?? state.winners[0]);

export function headline(state) {
  if (!state.has_game) return t.welcome;
  if (state.waits_for_ok) return t.turn_over(nameAt(state, state.last.seat));
  if (state.seat !== null) return t.turn(nameAt(state, state.seat));
  const names = state.game.winners;
  return names.length ? t.wins(listed(names), names.length > 1) : t.game_over;
}

function menuEntry({ entry, players }) {
  if (!(entry in t.games)) return t.menu_entries[entry];
  return players === undefined ? t.games[entry] : t.seated(t.games[entry], players);
}

export function need(state) {
  const { question, tiles, game } = state;
  if (state.menu && (state.seat !== null || state.menu.entry !== "rematch"))
    return t.menu(menuEntry(state.menu));
  if (question) return question.doubt ? `${t.doubts[question.doubt]} ${t.is_it}` : t.setting_dice;
  if (state.seat === null) return tiles?.open.length === 0 ? t.shut : "";
  if (state.waits_for_ok)
    return state.setup.players[state.seat].skill ? t.table_is_next : t.hand_over(game.turn);
  if (state.tables_turn) return tiles?.to_close ? t.table_chooses : t.table_throws;
  if (!tiles) return t.needs(hoursOf(state, state.seat) + 1);
  if (game.round === 0) {
    const tied = state.last && tiles.bids.length === 0;
    return tied ? t.tie(listed(tiles.contenders.map((seat) => nameAt(state, seat)))) : t.roll_off;
  }
  if (state.last?.round === 0) return `${t.begins(game.turn)} ${t.throw_now}`;
  if (state.dice_due.includes(1))
    return state.hint ? t.advice_is(optionName(state.hint.options[0])) : t.one_or_two;
  if (!tiles.to_close) return t.throw_now;
  const left = tiles.picked.length
    ? ` ${t.more_to_close(tiles.to_close - total(tiles.picked))}`
    : "";
  return t.close_tiles(tiles.to_close) + left;
}

export function outcome(name, move) {
  if (move.hit) return move.hit.length ? t.hit(name, listed(move.hit)) : t.missed(name);
  if ("score" in move) return t.scored(name, number(move.score));
  return move.closed?.length ? t.closed(name, added(move.closed)) : t.threw(name);
}

export const lastNews = (state) =>
  state.last && !state.question ? outcome(nameAt(state, state.last.seat), state.last) : "";

export const optionName = (option) =>
  option.close ? added(option.close) : option.dice === 1 ? t.throw_one : t.throw_two;

export function announcement(state) {
  const dice = (state.question ?? state.last)?.dice;
  const open = state.tiles?.to_close ? `${t.tiles}: ${state.tiles.inviting.join(", ")}.` : "";
  const best = state.hint?.options?.[0].close && t.advice_is(optionName(state.hint.options[0]));
  const whose = headline(state).replace(/([^!])$/, "$1.");
  return [dice && `${asSum(dice)}.`, lastNews(state), whose, need(state), open, best]
    .filter(Boolean)
    .join(" ");
}
