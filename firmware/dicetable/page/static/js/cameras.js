// The Camera sheet's extras: choosing a camera in the simulator, and saving the last seconds.

import { $, el, fill } from "./dom.js";
import { ask, table } from "./link.js";
import { complain } from "./sheets.js";
import { t } from "./text.js";

const showTrouble = (error) => complain($("set-up"), error);

const choose = (webcam) =>
  ask("/api/camera", { method: "PUT", body: webcam ?? "" }).catch(showTrouble);

export async function showCameras() {
  const cameras = table.kind === "real" ? [] : await ask("/api/cameras").catch(() => []);
  const button = ({ webcam, chosen }) =>
    el(
      "button",
      { "aria-pressed": String(chosen), onclick: () => chosen || choose(webcam) },
      webcam ?? t("page.simulated_camera"),
    );
  const hasAnother = cameras.some(({ chosen }) => !chosen);
  fill($("cameras"), cameras.map(button)).hidden = !hasAnother;
}

$("save-frames").addEventListener("click", async () => {
  $("save-frames").disabled = true;
  complain($("set-up"), "");
  await ask("/api/recording", { method: "POST" }).then(
    ({ path }) => fill($("frames-saved"), t("page.frames_saved", { path })).scrollIntoView(),
    showTrouble,
  );
  $("save-frames").disabled = false;
});
