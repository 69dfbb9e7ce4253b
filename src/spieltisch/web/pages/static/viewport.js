// Pans and zooms the board: by wheel, drag, pinch or the two buttons.

import { byId } from "./page.js";

const MOST_ZOOM = 6;
const SLACK = 6;

const viewport = byId("viewport");
const pointers = new Map();
let [x, y, scale] = [0, 0, 1];
let travelled = 0;

function move(right, down, factor = 1, around = middle()) {
  const box = viewport.getBoundingClientRect();
  const [px, py] = [around[0] - box.left, around[1] - box.top];
  const next = Math.min(Math.max(scale * factor, 1), MOST_ZOOM);
  const within = (offset, size) => Math.min(0, Math.max(offset, size * (1 - next)));
  x = within(px - ((px - x) * next) / scale + right, box.width);
  y = within(py - ((py - y) * next) / scale + down, box.height);
  scale = next;
  byId("board").style.transform = scale > 1 ? `translate(${x}px, ${y}px) scale(${scale})` : "";
}

function middle(element = viewport) {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

/** Pans until that part of the board is in sight. */
export function bringIntoSight(element) {
  const box = viewport.getBoundingClientRect();
  const part = element.getBoundingClientRect();
  const inside =
    part.left >= box.left && part.right <= box.right && part.top >= box.top && part.bottom <= box.bottom;
  if (!inside) move(middle()[0] - middle(element)[0], middle()[1] - middle(element)[1]);
}

function grip() {
  const [a, b = a] = pointers.values();
  return { at: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: Math.hypot(a[0] - b[0], a[1] - b[1]) };
}

viewport.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) {
    pointers.clear();
    travelled = 0;
  }
  pointers.set(event.pointerId, [event.clientX, event.clientY]);
});

addEventListener("pointermove", (event) => {
  if (!pointers.has(event.pointerId)) return;
  const before = grip();
  pointers.set(event.pointerId, [event.clientX, event.clientY]);
  const now = grip();
  const [right, down] = [now.at[0] - before.at[0], now.at[1] - before.at[1]];
  travelled += Math.hypot(right, down);
  move(right, down, before.spread ? now.spread / before.spread : 1, before.at);
});

for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, (event) => pointers.delete(event.pointerId));
}

// The end of a drag is no click.
viewport.addEventListener(
  "click",
  (event) => event.detail && scale > 1 && travelled > SLACK && event.stopPropagation(),
  { capture: true },
);

viewport.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    move(0, 0, Math.exp(-event.deltaY / 400), [event.clientX, event.clientY]);
  },
  { passive: false },
);

viewport.addEventListener("focusin", ({ target }) => {
  if (target.matches(":focus-visible")) bringIntoSight(target);
});

byId("zoom").addEventListener("click", ({ target }) => {
  move(0, 0, Number(target.closest("[data-zoom]")?.dataset.zoom ?? 1));
});

new ResizeObserver(() => move(0, 0)).observe(viewport);
