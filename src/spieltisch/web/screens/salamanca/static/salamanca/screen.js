// What a finger and a keyboard need on Salamanca's board.

import { setDraft } from "/static/table.js";

const find = (selector) => document.querySelector(selector);

let device = "mouse";
let decision = currentDecision();

addEventListener("pointerdown", ({ pointerType }) => (device = pointerType), { capture: true });
addEventListener("keydown", () => (device = "keyboard"), { capture: true });

// A finger cannot hover, so its first tap on a cell shows what the move would do.
find("#board").addEventListener("click", (event) => {
  const cell = event.target.closest("[data-aim]");
  if (!cell || device !== "touch") return;
  event.preventDefault();
  setDraft(cell.dataset.aim);
});

function currentDecision() {
  return find("#sal-controls")?.dataset.decision;
}

// The keyboard goes to where the next decision is made, unless it is busy elsewhere.
document.addEventListener("table:painted", () => {
  const before = decision;
  decision = currentDecision();
  if (device !== "keyboard" || !decision || decision === before) return;
  if (!document.activeElement.matches("body, #prompt, #controls *, #board *")) return;
  const first = '#sal-controls [data-move]:not([aria-disabled="true"])';
  find(find("[data-in-hand]") ? '.sal-cell[tabindex="0"]' : first)?.focus();
});
