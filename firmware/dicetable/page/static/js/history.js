// Past games, wins and best scores, and whether the dice are fair.

import { $, el, fill } from "./dom.js";
import { ask } from "./link.js";
import { die } from "./pieces.js";
import { added, asSum, date, listed, number, percent, t, total } from "./text.js";
import { outcome } from "./words.js";

// A request that never arrived is a TypeError. Anything else is the table's own sentence.
const complain = (error) =>
  ($("history-error").textContent = error instanceof TypeError ? t.offline : error.message);

function remove(which, question) {
  if (!confirm(question)) return;
  ask(`/api/history/${which}`, { method: "DELETE" }).then(load, () => alert(t.not_deleted));
}

function bestScore(best) {
  if (best.tiles) return t.best_turn(number(best.score), best.tiles, best.scoring === "digits");
  const rules = ["extra_throw", "both_dice"].filter((name) => best[name]);
  return t.best_round(best.score, rules.map((name) => t.options[name]).join(", "));
}

function standings(players) {
  const row = (own) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, el("bdi", { class: own.by_table && "by-table" }, own.player)),
      el("td", {}, number(own.games)),
      el("td", {}, number(own.wins)),
      el(
        "td",
        {},
        own.best.map((best) => el("small", {}, bestScore(best))),
      ),
    );
  const headings = [t.players, t.played, t.won, t.best_score].map((text) => el("th", {}, text));
  return [
    el("h3", {}, t.standings),
    el(
      "table",
      { id: "standings" },
      el("thead", {}, el("tr", {}, headings)),
      el("tbody", {}, players.map(row)),
    ),
  ];
}

function fairness({ faces, verdict, chi_squared: chiSquared, p, readings, corrected }) {
  const most = Math.max(1, ...faces);
  const bar = (count, index) =>
    el(
      "li",
      { "aria-label": t.times(index + 1, count), "--share": count / most },
      el("span", {}, number(count)),
      el("i"),
      die(index + 1),
    );
  return [
    el("h3", {}, t.fair),
    el("ol", { id: "chart", "--even": total(faces) / 6 / most }, faces.map(bar)),
    el("p", { id: "verdict" }, t.verdicts[verdict]),
    p !== null &&
      el(
        "p",
        { class: "aside" },
        `χ² = ${number(chiSquared, 1)}, p ${p < 0.001 ? `< ${number(0.001, 3)}` : `= ${number(p, 3)}`}`,
      ),
    readings > 0 &&
      el("p", {}, t.corrected(number(corrected), number(readings), percent(corrected / readings))),
  ];
}

function throwByThrow(story) {
  const line = (each) =>
    el(
      "li",
      {},
      el("b", {}, asSum(each.dice)),
      ` ${outcome(each.player, each)}`,
      each.first_reading && el("em", {}, ` (${t.first_reading(added(each.first_reading))})`),
    );
  return [
    el("ol", { class: "throws", tabindex: 0 }, story.throws.map(line)),
    el("button", { onclick: () => remove(story.id, t.really_delete) }, t.delete),
  ];
}

function pastGame(game) {
  const body = el("div");
  const result = game.winners.length
    ? t.won_by(listed(game.winners))
    : game.finished
      ? t.finished
      : t.unfinished;
  const ontoggle = ({ target }) =>
    target.open &&
    ask(`/api/history/${game.id}`).then((story) => fill(body, throwByThrow(story)), complain);
  return el(
    "details",
    { ontoggle },
    el(
      "summary",
      {},
      el("b", {}, t.games[game.game]),
      ` · ${result}`,
      el(
        "small",
        {},
        `${date(game.started)} · ${listed(game.players.map((player) => player.name))}`,
      ),
    ),
    body,
  );
}

function pastGames({ games, more }) {
  const onclick = () => {
    button.disabled = true;
    ask(`/api/history/before/${games.at(-1).id}`).then(
      (older) => button.replaceWith(...pastGames(older)),
      complain,
    );
  };
  const button = el("button", { onclick }, t.more);
  return [...games.map(pastGame), ...(more ? [button] : [])];
}

async function load() {
  const history = await ask("/api/history");
  const download = (format) =>
    el(
      "a",
      { class: "button", href: `/api/export.${format}`, download: true },
      t.export(format.toUpperCase()),
    );
  const tools = el(
    "div",
    { class: "row" },
    ["csv", "json"].map(download),
    el("button", { onclick: () => remove("all", t.really_delete_all) }, t.delete_all),
  );
  $("history-error").textContent = "";
  fill(
    $("history-body"),
    el(
      "section",
      {},
      history.players.length > 0 && standings(history.players),
      fairness(history.dice),
    ),
    el(
      "section",
      { id: "past-games" },
      el("h3", {}, t.past_games),
      history.games.length ? [tools, pastGames(history)] : el("p", {}, t.no_games),
    ),
  );
}

export async function openHistory() {
  await load().catch(complain);
  if (!$("history").open) $("history").showModal();
}
