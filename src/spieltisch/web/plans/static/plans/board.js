// The analysis board: pointing at a move shows it alone, and a phone shows advice or controls.

import { all, byId, page } from "/static/page.js";

const table = byId("table");
let pointedAt;
let shownPlace;

function light() {
  const key = pointedAt?.isConnected ? pointedAt.dataset.sketch : undefined;
  const parts = all("#sketches > g");
  for (const part of parts) part.classList.toggle("lit", part.dataset.sketched === key);
  byId("sketches")?.classList.toggle("solo", parts.some((part) => part.dataset.sketched === key));
}

for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const next = target.closest("[data-sketch]");
    if (next === pointedAt) return;
    pointedAt = next;
    light();
  });
}

const advise = (on) => table.classList.toggle("advising", on);

/** A new position opens on what there is to read about it, if there is anything. */
function arrange() {
  table.classList.toggle("planning", byId("planning") !== null);
  light();
  if (page.state.place !== shownPlace) {
    shownPlace = page.state.place;
    byId("advice")?.scrollTo(0, 0);
    advise(Boolean(document.querySelector("#advice :is(.notice, .moves, #thinking)")));
  }
  if (page.state.draft || !byId("advice")) advise(false);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#to-advice, #to-controls")) advise(Boolean(target.closest("#to-advice")));
});
document.addEventListener("reset", ({ target }) => {
  if (target.id === "comment-form") target.parentElement.open = false;
});
document.addEventListener("table:arranging", arrange);
arrange();
