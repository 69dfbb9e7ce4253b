// Tile numbers for those who want them, and a flash where a piece has come down.

import { mayMove } from "/static/effects.js";
import { byId } from "/static/page.js";
import { setting } from "/static/settings.js";

const showNumbers = () => byId("board").classList.toggle("ch-numbered", setting("tileNumbers"));

document.addEventListener("table:setting", showNumbers);
showNumbers();

document.addEventListener("table:painted", ({ detail }) => {
  if (detail.mine || !mayMove()) return;
  for (const { hex } of detail.cues) {
    byId(`hex-${hex}`).animate({ fill: ["#fff", "transparent"] }, { duration: 900, easing: "ease-in" });
  }
});
