// The graph of the chances is the way through the game. On a game's own page it opens the board.

import { command, go } from "/static/table.js";

const isScrubber = (element) => element.matches?.(".graph input");

function moveCursor(slider, at) {
  const cursor = slider.parentElement.querySelector(".cursor");
  for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${(100 * at) / slider.max}%`);
  cursor.classList.remove("idle");
}

function show(slider, isStep) {
  const at = Number(slider.value);
  if (document.getElementById("planning")) go({ at, line: 0, tab: "" }, isStep);
  else command("plan", { at });
}

let byKey = false;
document.addEventListener("pointerdown", () => (byKey = false));
document.addEventListener("keydown", ({ key, target }) => {
  byKey = true;
  if (key === "Enter" && isScrubber(target)) show(target, false);
});
document.addEventListener("input", ({ target }) => isScrubber(target) && moveCursor(target, target.value));
// In the Review tab, keys only choose, since going there closes the tab.
document.addEventListener("change", ({ target }) => {
  if (isScrubber(target) && !(byKey && target.closest(".review"))) show(target, byKey);
});
