// The players of a new game: their names, their colours, and who plays them.

import { $, el, fill, icon } from "./dom.js";
import { table } from "./link.js";
import { coloured, mark } from "./pieces.js";
import { isMadeUp, t } from "./text.js";

let players, onChange, onLastName;

function usualName(seat) {
  const tablesSeat = players.findIndex(({ name, skill }) => skill && !name.trim());
  return seat === tablesSeat ? t("names.table") : t("names.player", { number: seat + 1 });
}

const freeColour = () =>
  table.colours.findIndex((_, colour) => !players.some((each) => each.colour === colour));

// As the table wants them: everybody has a name.
export const seated = () =>
  players.map((player, seat) => ({ ...player, name: player.name.trim() || usualName(seat) }));

export function seatedWithTable() {
  const name = players[0].skill ? t("names.player", { number: 2 }) : t("names.table");
  return [...seated(), { name, colour: freeColour(), skill: "easy" }];
}

// All that follows from the names. It leaves the fields alone, since one is being typed in.
function showNames() {
  const named = seated();
  [...$("seats").children].forEach((row, seat) => {
    const [token, field, , remove] = row.children;
    const [player, colour] = [named[seat].name, t(`colours.${named[seat].colour}`)];
    token.textContent = mark(named, seat);
    token.setAttribute("aria-label", t("page.colour_of", { player, colour }));
    field.placeholder = usualName(seat);
    field.setAttribute("aria-label", t("names.player", { number: seat + 1 }));
    remove.setAttribute("aria-label", t("page.remove", { player }));
  });
  onChange();
}

function showSeats(focus) {
  fill($("seats"), players.map(seatRow));
  showNames();
  $("add-player").hidden = players.length >= table.seats;
  if (focus) $("seats").querySelector(focus)?.focus();
}

function nameField(player, seat) {
  const isLast = seat === players.length - 1;
  const oninput = ({ target }) => {
    player.name = target.value;
    showNames();
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (isLast) onLastName();
    else $("seats").querySelectorAll("input")[seat + 1].focus();
  };
  return el("input", {
    value: player.name,
    maxlength: 24,
    autocomplete: "off",
    autocapitalize: "words",
    enterkeyhint: isLast ? "done" : "next",
    oninput,
    onkeydown,
  });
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
    showSeats(`${own} select`);
  };
  const remove = () => {
    players.splice(seat, 1);
    showSeats(".token");
  };
  const skillOption = (value) =>
    el(
      "option",
      { value, selected: value === (player.skill ?? "") },
      value ? t(`skills.${value}`) : t("page.person"),
    );
  return el(
    "li",
    {},
    el("button", { class: "token", onclick: nextColour, ...coloured(player) }),
    nameField(player, seat),
    el(
      "select",
      { "aria-label": t("page.played_by"), onchange: chooseSkill },
      skillOption(""),
      el("optgroup", { label: t("names.table") }, skillOption("easy"), skillOption("perfect")),
    ),
    el("button", { class: "bare", disabled: players.length === 1, onclick: remove }, icon("close")),
  );
}

// Starts from last time's players. A name that the table made up is made anew, in this language.
export function openSeats(lastPlayers, listeners) {
  ({ onChange, onLastName } = listeners);
  const last = lastPlayers ?? [0, 1].map((colour) => ({ name: "", colour, skill: null }));
  players = last
    .slice(0, table.seats)
    .map((player) => ({ ...player, name: isMadeUp(player.name) ? "" : player.name }));
  showSeats();
}

$("add-player").addEventListener("click", () => {
  const isSeated = (name) => players.some((each) => each.name.toLowerCase() === name.toLowerCase());
  const name = table.family.find((each) => !isSeated(each)) ?? "";
  players.push({ name, colour: freeColour(), skill: null });
  showSeats("li:last-child input");
});
