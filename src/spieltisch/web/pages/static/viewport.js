// Pans and zooms the board: by wheel, drag, pinch or buttons, and by itself to where the action is.

import { isWide } from "./layout.js";
import { all, byId, page } from "./page.js";

const MOST_ZOOM = 6;
const SLACK = 6;
// In units of the least size of a place: how near the board glides, and from where on a small screen keeps it whole.
const NEAREST = 1.7;
const ROOMY = 1.25;

const [table, viewport, board] = ["table", "viewport", "board"].map(byId);
const placeSize = Number(table.dataset.placeSize);
const isSteady = table.classList.contains("steady");
const pointers = new Map();
let [x, y, scale] = [0, 0, 1];
let [width, height, shape] = [0, 0, 0];
let travelled = 0;
let byHand = false;
let pointedAt = [];
let framed;
let isSmall = true;

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** The drawing fills the viewport where it can, and is centred where it cannot. */
function show(left, top, zoom, glides = false) {
  const within = (offset, room, drawn) => {
    const margin = ((room - drawn) / 2) * zoom;
    return drawn * zoom <= room ? (room * (1 - zoom)) / 2 : clamp(offset, room * (1 - zoom) + margin, -margin);
  };
  x = within(left, width, Math.min(width, height * shape));
  y = within(top, height, Math.min(height, width / shape));
  scale = zoom;
  board.classList.toggle("gliding", glides);
  board.style.transform = scale > 1 ? `translate(${x}px, ${y}px) scale(${scale})` : "";
  byId("show-all").hidden = scale === 1;
  byId("show-action").hidden = scale > 1;
}

function move(right, down, factor = 1, around = undefined) {
  const box = viewport.getBoundingClientRect();
  const [px, py] = around ? [around[0] - box.left, around[1] - box.top] : [width / 2, height / 2];
  const next = clamp(scale * factor, 1, MOST_ZOOM);
  byHand ||= next > 1 || scale > 1;
  show(px - ((px - x) * next) / scale + right, py - ((py - y) * next) / scale + down, next);
}

/** What these parts of the board take up before any zooming. */
function extent(elements) {
  const whole = board.getBoundingClientRect();
  const zoom = whole.width / width;
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const edge = (pick, side, origin) => (pick(...boxes.map((box) => box[side])) - origin) / zoom;
  const [left, right] = [edge(Math.min, "left", whole.left), edge(Math.max, "right", whole.left)];
  const [top, bottom] = [edge(Math.min, "top", whole.top), edge(Math.max, "bottom", whole.top)];
  return { left, right, top, bottom, width: right - left, height: bottom - top };
}

function isInSight(element) {
  const { left, right, top, bottom } = extent([element]);
  const [across, down] = [(at) => x + at * scale, (at) => y + at * scale];
  return across(left) > -1 && across(right) < width + 1 && down(top) > -1 && down(bottom) < height + 1;
}

/** Centres them all, as far as the first stays in sight. */
function glideTo(elements, zoom) {
  const [every, first] = [extent(elements), extent(elements.slice(0, 1))];
  const offset = (room, from, to) => {
    const margin = clamp((room - (first[to] - first[from]) * zoom) / 2, 0, placeSize / 2);
    const centred = (room - (every[from] + every[to]) * zoom) / 2;
    return clamp(centred, margin - first[from] * zoom, room - margin - first[to] * zoom);
  };
  show(offset(width, "left", "right"), offset(height, "top", "bottom"), zoom, true);
}

function frame({ closer = false } = {}) {
  const anyPlace = board.querySelector("[data-place]");
  if (!anyPlace || !width || !height) return;
  const place = extent([anyPlace]);
  const unit = Math.min(place.width, place.height);
  const needed = placeSize / unit;
  isSmall = needed * (isSteady || isWide() ? 1 : ROOMY) > 1;
  const focus = page.focus.map((name) => board.querySelector(`[data-place="${name}"]`)).filter(Boolean);
  const pointed = pointedAt.filter((element) => element.isConnected);
  const wanted = pointed.length ? pointed : focus;
  const mustBeLarge = page.tapsBoard || pointed.length > 0;

  if (byHand && !closer) {
    const serves = !mustBeLarge || (scale >= needed && (!wanted.length || wanted.some(isInSight)));
    if (serves) return show(x, y, scale);
  }
  byHand = closer;
  if (!closer && (!isSmall || (!mustBeLarge && (isSteady || !wanted.length)))) return show(0, 0, 1, true);
  const elements = wanted.length ? wanted : [board];
  const box = extent(elements);
  const fitting = Math.min(width / (box.width + unit), height / (box.height + unit));
  const least = Math.max(closer ? 1.5 : 1, mustBeLarge || closer ? needed * 1.02 : 1);
  glideTo(elements, clamp(fitting, least, isSteady ? least : needed * NEAREST));
}

function measure() {
  const box = board.firstElementChild?.viewBox?.baseVal;
  const drawn = box?.height ? box.width / box.height : 1;
  if (drawn !== shape) byId("stage").style.setProperty("--shape", (shape = drawn));
  ({ width, height } = viewport.getBoundingClientRect());
}

/** In a lesson, these go before the decision's own focus. */
export function pointAt(elements) {
  if (elements.length === pointedAt.length && elements.every((one, n) => one === pointedAt[n])) return;
  pointedAt = elements;
  measure();
  frame();
}

document.addEventListener("table:painted", () => {
  const before = framed;
  framed = `${page.tapsBoard} ${page.focus}`;
  // Measuring makes the browser lay the page out once more.
  if (framed === before || (!isSmall && scale === 1)) return;
  measure();
  // To see all of it once is no reason to miss the next move.
  if (scale === 1) byHand = false;
  frame();
});

new ResizeObserver(() => {
  measure();
  frame();
}).observe(viewport);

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
  if (travelled > SLACK || before.spread) move(right, down, before.spread ? now.spread / before.spread : 1, before.at);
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
  if (target.matches(":focus-visible") && !isInSight(target)) glideTo([target], scale);
});

for (const button of all("[data-zoom]")) {
  button.addEventListener("click", () => move(0, 0, Number(button.dataset.zoom)));
}
byId("show-all").addEventListener("click", () => {
  byHand = true;
  show(0, 0, 1, true);
  byId("show-action").focus();
});
byId("show-action").addEventListener("click", () => {
  frame({ closer: true });
  byId("show-all").focus();
});
