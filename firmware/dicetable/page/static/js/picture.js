// The camera's picture. The next is asked for when the last is drawn, so a slow screen just skips.

import { sleep } from "./dom.js";
import { request } from "./link.js";

// `wanted` gives the canvas that is in view, if any.
export async function followCamera(wanted) {
  for (;;) {
    const canvas = !document.hidden && wanted();
    if (!canvas) {
      await sleep(100);
      continue;
    }
    try {
      const response = await request("/picture.jpg");
      const picture = await createImageBitmap(await response.blob());
      if (canvas.width !== picture.width || canvas.height !== picture.height) {
        Object.assign(canvas, { width: picture.width, height: picture.height });
        canvas.parentNode.style.setProperty("--ratio", picture.width / picture.height);
      }
      canvas.getContext("2d").drawImage(picture, 0, 0);
      picture.close();
      canvas.classList.remove("blind");
    } catch {
      canvas.classList.add("blind");
      await sleep(500);
    }
  }
}
