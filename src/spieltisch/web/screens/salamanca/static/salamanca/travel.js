// Things that fly over the page. Times are in milliseconds, and a missing place means no flight.

import { mayMove } from "/static/effects.js";
import { all, byId } from "/static/page.js";

export const FLIGHT = 480;

/** Its box, if it can be seen and things may move. */
export function sighted(element) {
  if (!mayMove() || !element?.checkVisibility({ visibilityProperty: true })) return undefined;
  const box = element.getBoundingClientRect();
  const frame = (element.closest("#sheet, #viewport, #beside") ?? document.body).getBoundingClientRect();
  const [x, y] = middle(box);
  return x > frame.left && x < frame.right && y > frame.top && y < frame.bottom ? box : undefined;
}

/** The boxes of all that has a `data-spot`, by that name. */
export function spots() {
  const found = all("[data-spot]").map((element) => [element.dataset.spot, sighted(element)]);
  return Object.fromEntries(found.filter(([, box]) => box));
}

const middle = (box) => [box.left + box.width / 2, box.top + box.height / 2];

/** A box of that width, around the middle of another. */
export function around(box, width) {
  if (!box) return undefined;
  const [x, y] = middle(box);
  return new DOMRect(x - width / 2, y - width / 2, width, width);
}

/** Shows `picture`, which is SVG 100 units wide, only for as long as it moves. */
export function show(picture, box, frames, timing, height = 100) {
  if (!box) return;
  const sprite = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  sprite.setAttribute("class", "sal-sprite");
  sprite.setAttribute("viewBox", `0 0 100 ${height}`);
  sprite.innerHTML = picture;
  const [x, y] = middle(box);
  const tall = (box.width * height) / 100;
  Object.assign(sprite.style, { left: `${x - box.width / 2}px`, top: `${y - tall / 2}px`, width: `${box.width}px` });
  byId("effects").append(sprite);
  sprite.animate(frames, timing).onfinish = () => sprite.remove();
}

/** In an arc, growing by `lift` on the way. */
export function fly(picture, from, to, delay, { lift = 1.25, height = 100 } = {}) {
  if (!from || !to) return;
  const [right, down] = middle(from).map((start, axis) => start - middle(to)[axis]);
  const scale = Math.min(from.width, from.height * (100 / height)) / to.width;
  const rise = Math.min(30, Math.hypot(right, down) / 5);
  const frames = {
    opacity: [1, 1],
    translate: [`${right}px ${down}px`, `${right / 2}px ${down / 2 - rise}px`, "0 0"],
    scale: [scale, (lift * (scale + 1)) / 2, 1],
    rotate: ["0deg", `${right > 0 ? -7 : 7}deg`, "0deg"],
  };
  show(picture, to, frames, { delay, duration: FLIGHT, easing: "ease-in-out" }, height);
}

/** The page has the outcome already, which must not show before its piece has arrived. */
export function holdBack(elements, duration) {
  if (mayMove()) for (const element of elements) element.animate({ opacity: [0, 0] }, duration);
}

export function ripple(box, delay, colour) {
  const ring = `<rect x="3" y="3" width="94" height="94" rx="24" fill="none" stroke="${colour}" stroke-width="7"/>`;
  show(ring, box, { opacity: [0.9, 0], scale: [1, 1.7] }, { delay, duration: 450, easing: "ease-out" });
}
