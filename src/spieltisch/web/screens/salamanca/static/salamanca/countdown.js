// A tile that has been aimed confirms itself, unless the player does anything meanwhile.

import { mayMove } from "/static/effects.js";
import { byId } from "/static/page.js";
import { setting } from "/static/settings.js";

const SECONDS = 4;
const TOO_LATE = 700;

let cell, timer, filling, left, heldBack;
let ranOut = -Infinity;

const decision = () => byId("sal-controls")?.dataset.decision;

function show() {
  const wait = byId("sal-wait");
  if (!wait) return;
  wait.hidden = !timer;
  wait.dataset.left = left;
}

function start() {
  left = SECONDS;
  timer = setInterval(tick, 1000);
  const options = { duration: SECONDS * 1000, pseudoElement: "::after" };
  if (mayMove()) filling = byId("sal-confirm").animate({ scale: ["0 1", "1 1"] }, options);
}

function tick() {
  left -= 1;
  if (left) return show();
  stop();
  show();
  const isBusy = byId("table").ariaBusy === "true";
  if (!isBusy && byId("sal-confirm").checkVisibility()) byId("sal-confirm").click();
  ranOut = performance.now();
}

function stop() {
  timer = clearInterval(timer);
  filling?.cancel();
}

document.addEventListener("table:painted", ({ detail }) => {
  const before = cell;
  if (heldBack !== decision()) heldBack = undefined;
  cell = byId("sal-wait") && byId("sal-confirm").dataset.cell;
  if (cell !== before) {
    stop();
    if (cell && detail.mine && !heldBack && !setting("confirm-tiles")) start();
  }
  show();
});

// A tap that was meant for the countdown's buttons must not hit the next decision's.
addEventListener(
  "click",
  (event) => event.target.closest("#controls") && performance.now() - ranOut < TOO_LATE && event.stopPropagation(),
  { capture: true },
);

// The button goes only after the tap, or another would slide under the finger.
addEventListener("pointerdown", stop, { capture: true });
addEventListener("click", ({ target }) => {
  if (target.closest("#sal-wait")) heldBack = decision();
  if (!target.closest("[data-aim]")) show();
});
for (const type of ["keydown", "visibilitychange", "pointercancel"]) {
  addEventListener(type, () => (stop(), show()), { capture: true });
}
