// A new game: one tap on the game starts it, with the players and rules from last time.

import { $, el, fill, icon, isDoubleTap, upTo } from "./dom.js";
import { ask, news, play } from "./link.js";
import { coloured, mark } from "./pieces.js";
import { isUnnamed, t } from "./text.js";

const CHOICES = { one_die: ["high-closed", "total-six", "never"], scoring: ["sum", "digits"] };
const MOST_ROUNDS = 1000;
let table, players, openedAt, starting;

const nameOf = (seat) => players[seat].name.trim() || t.player(seat + 1);

const freeColour = () =>
  table.colours.findIndex((_, colour) => !players.some((each) => each.colour === colour));

const needsCompany = (game) => game === "rundt-klokka" && players.length === 1;

function complain(text) {
  $("start-error").textContent = text;
  if (text) $("start-error").scrollIntoView({ block: "center" });
}

function start(game, event) {
  if (isDoubleTap(event, openedAt)) return;
  const seated = players.map((player, seat) => ({ ...player, name: nameOf(seat) }));
  if (needsCompany(game)) seated.push({ name: t.the_table, colour: freeColour(), skill: "easy" });
  const names = seated.map((player) => player.name.toLowerCase());
  const twin = seated.find((_, seat) => names.indexOf(names[seat]) < seat);
  starting = !twin && play({ do: "start", game, players: seated, rules: table.rules[game] });
  complain(twin ? t.same_name(twin.name) : starting ? "" : t.offline);
}

function showGames() {
  const picture = (game) =>
    el(
      "span",
      { class: `sample ${game}`, "aria-hidden": "true" },
      game === "rundt-klokka"
        ? [12, 3, 6, 9].map((hour) => el("i", {}, hour))
        : upTo(5).map((tile) => el("i", {}, tile)),
    );
  const card = (game) =>
    el(
      "button",
      { "data-game": game, onclick: (event) => start(game, event) },
      picture(game),
      el("b", {}, t.games[game]),
      el("span", {}, t.blurbs[game], needsCompany(game) && ` ${t.against_table}`),
    );
  fill($("games"), Object.keys(table.rules).map(card));
}

function showSeats(focus) {
  fill($("seats"), players.map(seatRow));
  $("add-player").hidden = players.length >= table.seats;
  showGames();
  if (focus) $("seats").querySelector(focus)?.focus();
}

function seatRow(player, seat) {
  const own = `li:nth-child(${seat + 1})`;
  const nextColour = () => {
    const next = (player.colour + 1) % table.colours.length;
    const holder = players.find((each) => each.colour === next);
    // With every colour taken, two players swap.
    if (holder && freeColour() < 0) holder.colour = player.colour;
    do player.colour = (player.colour + 1) % table.colours.length;
    while (players.some((each) => each !== player && each.colour === player.colour));
    showSeats(`${own} .token`);
  };
  const chooseSkill = ({ target }) => {
    player.skill = target.value || null;
    const isFree = !players.some((each) => each.name === t.the_table);
    if (player.skill && !player.name && isFree) player.name = t.the_table;
    if (!player.skill && player.name === t.the_table) player.name = "";
    showSeats(`${own} select`);
  };
  const remove = () => {
    players.splice(seat, 1);
    showSeats("input");
  };
  const skillOption = (value) =>
    el("option", { value, selected: value === (player.skill ?? "") }, t.skills[value]);
  const colourLabel = t.colour_of(nameOf(seat), t.colours[player.colour]);
  return el(
    "li",
    {},
    el(
      "button",
      { class: "token", "aria-label": colourLabel, onclick: nextColour, ...coloured(player) },
      mark(players, seat),
    ),
    el("input", {
      value: player.name,
      placeholder: t.player(seat + 1),
      "aria-label": t.player(seat + 1),
      maxlength: 24,
      autocomplete: "off",
      oninput: ({ target }) => (player.name = target.value),
    }),
    el(
      "select",
      { "aria-label": t.played_by, onchange: chooseSkill },
      skillOption(""),
      el("optgroup", { label: t.the_table }, skillOption("easy"), skillOption("perfect")),
    ),
    el(
      "button",
      { "aria-label": t.remove(nameOf(seat)), disabled: players.length === 1, onclick: remove },
      icon("close"),
    ),
  );
}

function field(rules, name) {
  const value = rules[name];
  if (typeof value === "boolean") {
    return el("input", {
      name,
      type: "checkbox",
      checked: value,
      onchange: ({ target }) => (rules[name] = target.checked),
    });
  }
  if (name === "rounds") {
    const onchange = ({ target }) => {
      target.value = rules[name] = Math.min(MOST_ROUNDS, Math.max(1, Math.round(target.value)));
    };
    return el("input", { name, type: "number", min: 1, max: MOST_ROUNDS, value, onchange });
  }
  const values = CHOICES[name] ?? table.boards;
  if (!values.includes(value)) rules[name] = values[0];
  return el(
    "select",
    { name, onchange: ({ target }) => (rules[name] = values[target.selectedIndex]) },
    values.map((each) =>
      el("option", { value: each, selected: each === value }, t.values[each] ?? each),
    ),
  );
}

function showOptions() {
  const group = ([game, rules]) =>
    el(
      "fieldset",
      {},
      el("legend", {}, t.games[game]),
      Object.keys(rules).map((name) => el("label", {}, t.options[name], field(rules, name))),
      el(
        "button",
        { class: "main", onclick: (event) => start(game, event) },
        t.start(t.games[game]),
      ),
    );
  fill($("options"), Object.entries(table.rules).map(group));
}

export async function openNewGame(state) {
  table = await ask("/api/table");
  players = (table.players ?? [0, 1].map((colour) => ({ name: "", colour, skill: null }))).slice(
    0,
    table.seats,
  );
  players.forEach((player, seat) => isUnnamed(player.name, seat) && (player.name = ""));
  [openedAt, starting] = [performance.now(), false];
  $("game-is-on").hidden = !(state?.last && state.seat !== null);
  $("start-error").textContent = "";
  showSeats();
  showOptions();
  if (!$("new-game").open) $("new-game").showModal();
}

// It stays open until the table has taken the game, so that a refusal loses no typing.
export function closeIfStarted(state, previous) {
  const isFirst = previous && !previous.has_game && state.has_game;
  if (isFirst || (starting && state.version !== previous.version)) $("new-game").close();
  if (state.version !== previous?.version) starting = false;
}

$("add-player").addEventListener("click", () => {
  players.push({ name: "", colour: freeColour(), skill: null });
  showSeats("li:last-child input");
});

news.addEventListener("error", ({ detail }) => {
  starting = false;
  complain(t.not_started(detail.text));
});
