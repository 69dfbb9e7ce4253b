// What a finger, a mouse and a keyboard need on Salamanca's board.

import { play, setDraft } from "/static/table.js";

const find = (selector) => document.querySelector(selector);
const ghost = document.createElementNS("http://www.w3.org/2000/svg", "use");
ghost.setAttribute("class", "sal-ghost");
ghost.setAttribute("href", "#sal-in-hand");

let device = "mouse";
let decision = currentDecision();

addEventListener("pointerdown", ({ pointerType }) => (device = pointerType), { capture: true });
addEventListener("keydown", () => (device = "keyboard"), { capture: true });

// A finger cannot hover, so its tap on a cell only aims. A second tap there confirms.
find("#board").addEventListener("click", (event) => {
  const cell = event.target.closest("[data-aim], .sal-aimed");
  if (!cell || device !== "touch") return;
  event.preventDefault();
  if (cell.dataset.aim) setDraft(cell.dataset.aim);
  else if (event.detail < 2) find("#sal-confirm").click();
});

// One button can lay the last tile and end the turn.
find("#controls").addEventListener("click", async (event) => {
  const { move, then } = event.target.closest("[data-then]")?.dataset ?? {};
  if (!then) return;
  event.preventDefault();
  if (event.detail < 2 && (await play(JSON.parse(move)))) play(JSON.parse(then));
});

function showInHand() {
  const cell = find("[data-aim]:focus-visible") ?? (device === "touch" ? null : find("[data-aim]:hover"));
  if (!cell) ghost.remove();
  else if (ghost.parentNode !== cell) cell.querySelector(".sal-gains, .sal-ring").before(ghost);
}

for (const type of ["pointerover", "focusin", "table:painted"]) document.addEventListener(type, showInHand);
document.addEventListener("table:painting", () => ghost.remove());

function currentDecision() {
  return find("#sal-controls")?.dataset.decision;
}

// The keyboard goes to where the next decision is made, unless it is busy elsewhere.
document.addEventListener("table:painted", () => {
  const before = decision;
  decision = currentDecision();
  if (device !== "keyboard" || decision === before) return;
  if (!document.activeElement.matches("body, #prompt, #controls *, #board *")) return;
  // One Tab short of the hand-over, which a second Enter must not confirm.
  if (!decision) return find("#hand-over") && find("#sheet").focus();
  const first = '#sal-controls [data-move]:not([aria-disabled="true"])';
  find(find("[data-in-hand]") ? '.sal-cell[tabindex="0"]' : first)?.focus();
});
