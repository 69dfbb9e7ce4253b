// In a lesson, points at the control that the step is about, and keeps the text out of its way.

import { isShown, isWide } from "./layout.js";
import { all, byId, page } from "./page.js";
import { pointAt } from "./viewport.js";

let step;
let isFolded = false;

const overflows = (id) => byId(id).scrollHeight > byId(id).clientHeight + 2;

/** The control itself or, while it is out of sight, the next button on the way to it. */
function wayTo(element) {
  if (isShown(element)) return element;
  if (element.closest("#sheet")) return isShown(byId("resume")) ? byId("resume") : byId(`tab-${page.stage}`);
  if (element.closest("header.bar")) return byId("tab-menu");
  if (element.closest("#tabs")) {
    const key = element.dataset.openTab;
    const entry = byId(`menu-${key}`);
    return isWide() || !entry ? byId(`panel-${key}`) : wayTo(entry);
  }
  const panel = element.closest(".panel")?.id.replace("panel-", "");
  return wayTo(byId(`tab-${element.closest("#talk") ? "log" : (panel ?? "board")}`));
}

function point({ type }) {
  const coach = byId("coach");
  if (!coach) return;
  if (coach.dataset.step !== step) [step, isFolded] = [coach.dataset.step, false];
  // A selector cannot see what has been typed.
  for (const field of all('#table [type="number"]')) field.dataset.now = field.value;
  const classes = byId("table").classList;
  classes.remove("reading", "cramped");
  const before = document.querySelector(".pointed-at");
  const found = JSON.parse(coach.dataset.pointsAt).map(all).find((elements) => elements.length) ?? [];
  const target = found.length ? wayTo(found.find(isShown) ?? found[0]) : null;

  // Where room is short, an open text takes it from the controls or the board, whichever it is not about.
  const [isOnBoard, isInSheet] = ["#board", "#sheet"].map((part) => Boolean(target?.closest(part)));
  const isOpen = !isFolded && byId("table").dataset.tab !== "controls";
  coach.classList.toggle("folded", isFolded);
  classes.toggle("reading", isOpen && !isInSheet);
  const isCramped = overflows("coach-text") || (isInSheet && overflows("sheet"));
  classes.toggle("cramped", isOpen && isCramped && !isOnBoard && byId("table").dataset.tab === "board");
  byId("fold").ariaExpanded = !isFolded;
  pointAt(isOnBoard ? [target, ...found.filter((other) => other !== target && other.closest("#board"))] : []);
  if (target === before && type !== "resize") return;
  before?.classList.remove("pointed-at");
  target?.classList.add("pointed-at");
  if (!isOnBoard) target?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

addEventListener("click", ({ target }) => {
  if (target.closest("#fold")) isFolded = !isFolded;
  else if (!isWide() && !byId("next") && target.closest("#sheet, #stage, #beside, #tabs")) isFolded = true;
});
document.addEventListener("table:painted", point);
for (const type of ["resize", "input", "click"]) addEventListener(type, point);
