// Hints and odds when they are asked for, and the look back after a game.

import { boardOf } from "./boards.js";
import { $, el, redraw } from "./dom.js";
import { token } from "./pieces.js";
import { nameOf, say, t } from "./text.js";

function lookingBack(players, { player, summary, details }) {
  const seat = players.findIndex(({ name }) => name === player);
  return el(
    "div",
    { class: "review" },
    token(players, seat),
    el(
      "p",
      {},
      el("b", {}, nameOf(players[seat])),
      `: ${say(...summary)}`,
      details.map((phrase) => el("small", {}, say(phrase))),
    ),
  );
}

export function showCoach(state) {
  const { hint, review, setup } = state;
  $("coach").hidden = !hint && review.length === 0;
  $("play").classList.toggle("coaching", !$("coach").hidden && state.dice_due.length === 0);
  redraw($("coach"), [hint, review], () => {
    if (hint) return boardOf(setup.game).hintCard(state);
    return [el("h3", {}, t("review.title")), review.map((own) => lookingBack(setup.players, own))];
  });
}
