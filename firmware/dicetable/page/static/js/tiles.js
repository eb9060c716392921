// The rail of tiles. In the simulator, flaps and lamps do what the emulated parts report.

import { $, el, redraw, upTo } from "./dom.js";
import { tap } from "./link.js";
import { rgb } from "./pieces.js";
import { t } from "./text.js";

function press(tile, button) {
  if (button.getAttribute("aria-disabled") === "true") return;
  tap({ do: "tile", tile, picked: !button.classList.contains("picked") }, button.id);
}

const tileButton = (tile) =>
  el(
    "button",
    { class: "tile", id: `tile-${tile}`, onclick: (event) => press(tile, event.currentTarget) },
    el("span", { class: "hollow" }, tile),
    el("span", { class: "flap" }, tile),
    el("span", { class: "lamp" }),
  );

// With null, the rail is empty.
export function showTiles(tiles) {
  const count = tiles?.count ?? 0;
  redraw($("rail"), count, () => upTo(count).map(tileButton));
  $("rail").style.setProperty("--count", count);
  $("rail").style.setProperty("--half", Math.ceil(count / 2));
  $("rail").classList.toggle("choosing", tiles?.inviting.length > 0);
  for (const tile of upTo(count)) {
    const button = $(`tile-${tile}`);
    const [open, picked, inviting, offered, hinted] = [
      "open",
      "picked",
      "inviting",
      "offered",
      "hinted",
    ].map((kind) => tiles[kind].includes(tile));
    const classes = { down: !open || picked, picked, inviting, offered, hinted };
    for (const [name, isOn] of Object.entries(classes)) button.classList.toggle(name, isOn);
    button.setAttribute(
      "aria-label",
      open ? t("page.tile_open", { tile }) : t("page.tile_closed", { tile }),
    );
    button.setAttribute("aria-pressed", picked);
    button.setAttribute("aria-disabled", !(inviting || picked));
    button.tabIndex = inviting || picked ? 0 : -1;
  }
}

export function showTileParts({ flaps, row }) {
  $("rail").classList.toggle("driven", flaps.length > 0);
  $("rail").classList.toggle("lamps", row.length > 0);
  [...$("rail").children].forEach((button, index) => {
    button.style.setProperty("--servo", flaps[index] ?? 0);
    button.style.setProperty("--led", row[index]?.some(Boolean) ? rgb(row[index]) : "transparent");
  });
}
