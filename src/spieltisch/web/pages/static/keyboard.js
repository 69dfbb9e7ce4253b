// Arrow keys move over the board, or else through the history.

import { all, byId, page } from "./page.js";
import { go, look } from "./table.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HISTORY = { ArrowLeft: "earlier", ArrowRight: "later" };

function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

function step(from, [right, down]) {
  const [x, y] = centre(from);
  let nearest;
  let least = Infinity;
  for (const place of all("[data-place][tabindex]")) {
    const [px, py] = centre(place);
    const along = (px - x) * right + (py - y) * down;
    const across = Math.abs((px - x) * down + (py - y) * right);
    if (along > 4 && along + 2 * across < least) [nearest, least] = [place, along + 2 * across];
  }
  if (!nearest) return;
  from.tabIndex = -1;
  nearest.tabIndex = 0;
  nearest.focus();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  if (target.closest("dialog, #tip")) return;
  if (key === "Escape" && page.state.draft) return look({ draft: "" });
  // A key that is held down must not make one move after another.
  if (key === "Enter" && event.repeat) return event.preventDefault();
  if (target.matches("input, select, textarea")) return;

  if (["Enter", " "].includes(key) && target.matches('[role="button"]')) {
    if (!event.repeat) target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  } else if (ARROWS[key] && target.matches("[data-place]")) {
    step(target, ARROWS[key]);
  } else if (HISTORY[key] && !target.closest("#controls *")) {
    byId(HISTORY[key]).click();
  } else if (["Home", "End"].includes(key) && page.state.at !== null) {
    go({ at: key === "Home" ? 0 : null });
  } else {
    return;
  }
  event.preventDefault();
});
