// The board of any race: the dial, with each player's chance to win as the hint.

import { showDial } from "./dial.js";
import { el } from "./dom.js";
import { nameOf, percent, say, t } from "./text.js";
import { showTiles } from "./tiles.js";

export const race = {
  layout: "dial",
  hintLabel: "page.odds",

  draw(state) {
    showTiles(null);
    showDial(state, state.board);
  },

  hintCard({ hint, setup }) {
    const row = (player) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, nameOf(player)),
        el("td", {}, percent(hint.win[player.name])),
      );
    return [
      el("p", {}, say(hint.phrases[0])),
      el(
        "table",
        {},
        el("caption", {}, t("page.chance_to_win")),
        el("tbody", {}, setup.players.filter(({ name }) => name in hint.win).map(row)),
      ),
    ];
  },
};
