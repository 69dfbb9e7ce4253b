// In a lesson, points at the control that the step is about.

import { all, byId } from "./page.js";
import { bringIntoSight } from "./viewport.js";

const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

/** The control itself or, while it is out of sight, the tab that leads to it. */
function wayTo(element) {
  if (isShown(element)) return element;
  const panel = element.closest(".panel")?.id.replace("panel-", "");
  return byId(`tab-${element.closest("#talk") ? "log" : (panel ?? "board")}`);
}

function point() {
  // A selector cannot see what has been typed.
  for (const field of all('#controls [type="number"]')) field.dataset.now = field.value;
  const before = document.querySelector(".pointed-at");
  const selectors = JSON.parse(byId("coach")?.dataset.pointsAt ?? "[]");
  const found = selectors.map(all).find((elements) => elements.length);
  const target = found && wayTo(found.find(isShown) ?? found[0]);
  if (target === before) return;
  before?.classList.remove("pointed-at");
  if (!target) return;
  target.classList.add("pointed-at");
  if (target.closest("#board")) bringIntoSight(target);
  else target.scrollIntoView({ block: "nearest", inline: "nearest" });
}

document.addEventListener("table:painted", point);
for (const type of ["resize", "input", "click"]) addEventListener(type, point);
