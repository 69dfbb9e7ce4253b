// Highlights the places on the board that something is about.

import { all } from "./page.js";

let source;

function mark() {
  const sources = [...all("[data-keeps-marks]"), ...(source?.isConnected ? [source] : [])];
  const places = new Set(sources.flatMap((element) => element.dataset.marks?.split(" ") ?? []));
  for (const element of all("[data-place]")) {
    element.classList.toggle("marked", places.has(element.dataset.place));
  }
}

for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const next = target.closest("[data-marks]");
    if (next === source) return;
    source = next;
    mark();
  });
}
document.addEventListener("table:painted", mark);
