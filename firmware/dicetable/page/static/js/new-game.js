// A new game: one tap on the game starts it, with the players and rules from last time.

import { boardOf } from "./boards.js";
import { $, el, fill, redraw } from "./dom.js";
import { ruleField, rulesInWords } from "./house-rules.js";
import { news, play, table } from "./link.js";
import { openSeats, seated, seatedWithTable } from "./seats.js";
import { complain, confirmed, openSheet, reasonFor } from "./sheets.js";
import { t } from "./text.js";

const sheet = $("new-game");
let state;
let chosenRules; // by game, as they stand in the sheet
let versionAtOpening;
let starting = false; // until the table has answered

const needsCompany = (game) => seated().length < table.games[game].fewest_players;

// Whoever opened the sheet has not seen what was played since, perhaps on another screen.
function mayEndGame() {
  if (!state.under_way || state.version === versionAtOpening) return true;
  const players = state.setup.players.map((player) => player.name);
  const question = t("page.really_start", { players, game: t(`${state.setup.game}.title`) });
  return confirmed(question, t("page.start_anyway"));
}

async function start(game, againstTable = needsCompany(game)) {
  if (!(await mayEndGame())) return;
  const players = againstTable ? seatedWithTable() : seated();
  starting = play({ do: "start", game, players, rules: chosenRules[game] });
  complain(sheet, starting ? "" : t("page.not_sent"));
}

function unusualRules(game) {
  const { fields } = table.games[game];
  const rules = Object.entries(chosenRules[game]);
  return rulesInWords(
    game,
    rules.filter(([name, value]) => value !== fields[name]?.usual),
  );
}

function gameCard(game) {
  const [isAlone, rules] = [seated().length === 1, unusualRules(game)];
  const company = needsCompany(game) ? t("page.against_table") : isAlone && t("page.alone");
  const about = el(
    "span",
    { class: "about" },
    el("b", {}, t(`${game}.title`)),
    el("span", {}, t(`${game}.blurb`, chosenRules[game]), company && ` ${company}`),
    rules && el("small", {}, rules),
  );
  const sample = el("span", { "aria-hidden": "true" }, boardOf(game).sample());
  return el(
    "li",
    {},
    el("button", { "data-game": game, onclick: () => start(game) }, sample, about),
    isAlone &&
      !needsCompany(game) &&
      el(
        "button",
        { "data-duel": game, onclick: () => start(game, true) },
        t("page.duel", { game: t(`${game}.title`) }),
      ),
  );
}

function showGames() {
  const games = Object.keys(table.games);
  redraw($("games"), [games.map(unusualRules), seated().length === 1], () => games.map(gameCard));
}

function showOptions() {
  const fieldsOf = (game) => Object.entries(table.games[game].fields);
  const games = Object.keys(table.games).filter((game) => fieldsOf(game).length > 0);
  const group = (game) =>
    el(
      "fieldset",
      { oninput: showGames },
      el("legend", {}, t(`${game}.title`)),
      fieldsOf(game).map(([name, allowed]) =>
        el(
          "label",
          {},
          t(`${game}.rules.${name}`),
          ruleField(game, name, chosenRules[game], allowed),
        ),
      ),
      el(
        "button",
        { class: "main", onclick: () => start(game) },
        t("page.start", { game: t(`${game}.title`) }),
      ),
    );
  fill($("options"), games.map(group));
}

function lastPlayers() {
  if (!state.has_game) return table.players;
  return state.setup.players.filter((_, seat) => !state.gone.includes(seat));
}

// One more Enter then starts the game that was last played.
const focusGame = () => $("games").querySelector(`[data-game="${state.setup.game}"]`).focus();

export function openNewGame() {
  [versionAtOpening, starting] = [state.version, false];
  chosenRules = structuredClone(table.rules);
  showOptions();
  openSeats(lastPlayers(), { onChange: showGames, onLastName: focusGame });
  openSheet(sheet);
}

// It stays open until the table has taken the game, so that a refusal loses no typing.
export function followNewGame(next) {
  const previous = state;
  state = next;
  $("game-is-on").hidden = !state.under_way;
  if (!previous || state.version === previous.version) return;
  const isFirst = !previous.has_game && state.has_game;
  // A move that reached the table first has made it pass over the start.
  if (starting && state.under_way) complain(sheet, t("page.moved_on"));
  else if (starting || isFirst) sheet.close();
  starting = false;
}

function failed(reason) {
  if (starting) complain(sheet, reason);
  starting = false;
}

news.addEventListener("error", ({ detail }) => failed(reasonFor(detail)));
news.addEventListener("offline", () => failed(t("page.not_sent")));
