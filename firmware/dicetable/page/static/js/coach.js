// Hints and odds when they are asked for, and the look back after a game.

import { $, el, redraw } from "./dom.js";
import { play } from "./link.js";
import { token } from "./pieces.js";
import { number, percent, t } from "./text.js";
import { hoursOf, optionName } from "./words.js";

function boxHint({ aim, options }) {
  const aimButton = (each) =>
    el(
      "button",
      { "aria-pressed": String(each === aim), onclick: () => play({ do: "hint", aim: each }) },
      t.aims[each],
    );
  const row = (option, rank) =>
    el(
      "tr",
      { class: rank === 0 && "best" },
      el("th", { scope: "row" }, optionName(option), rank === 0 && el("small", {}, ` ★ ${t.best}`)),
      el("td", {}, percent(option.shut)),
      el("td", {}, number(option.expected_score, 1)),
    );
  const headings = [t.choice, t.chance_to_shut, t.expected_score].map((text) => el("th", {}, text));
  return [
    el(
      "div",
      { class: "row", role: "group", "aria-label": t.aim },
      Object.keys(t.aims).map(aimButton),
    ),
    el("table", {}, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, options.map(row))),
  ];
}

function clockOdds(state) {
  const { hint, setup } = state;
  const row = ({ name }) =>
    el("tr", {}, el("th", { scope: "row" }, name), el("td", {}, percent(hint.win[name])));
  return [
    el("p", {}, t.chance_to_hit(hoursOf(state, state.seat) + 1, percent(hint.hit))),
    el("table", {}, el("caption", {}, t.chance_to_win), el("tbody", {}, setup.players.map(row))),
  ];
}

function lookingBack(players, own) {
  const luck = number(Math.abs(own.luck));
  const allBest = own.best === own.choices;
  const named = (option) => optionName(option).toLowerCase();
  const tip = ({ open, better, taken, cost }) =>
    t.tip(open.join(" "), named(better), named(taken), number(cost, 1));
  const sentences = [
    own.best > 0 && (allBest ? t.all_best : t.some_best(own.best, own.choices)),
    !allBest && t.cost(number(own.cost, 1)),
    luck === "0" ? t.no_luck : own.luck > 0 ? t.lucky(luck) : t.unlucky(luck),
  ];
  return el(
    "div",
    { class: "review" },
    token(
      players,
      players.findIndex((player) => player.name === own.player),
    ),
    el(
      "p",
      {},
      el("b", {}, own.player),
      `: ${sentences.filter(Boolean).join(" ")}`,
      own.best > 0 && el("small", {}, t.well_chosen(own.well_chosen.map(named).join(", "))),
      own.slips.map((slip) => el("small", {}, tip(slip))),
    ),
  );
}

export function showCoach(state) {
  const { hint, review, setup } = state;
  // A hint about tiles shows on the tiles, which must stay in view.
  const opens = $("coach").hidden && hint?.win;
  $("coach").hidden = !hint && review.length === 0;
  redraw($("coach"), [hint, review], () => {
    if (hint) return hint.options ? boxHint(hint) : clockOdds(state);
    return [el("h3", {}, t.looking_back), review.map((own) => lookingBack(setup.players, own))];
  });
  if (opens) $("coach").scrollIntoView({ block: "nearest" });
}
