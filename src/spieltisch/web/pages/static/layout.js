// Which parts of the table are in sight. layout.css places them by the classes set here.

import { all, byId, page } from "./page.js";

const LATEST_LINES = 8;
const table = byId("table");
const menu = document.querySelector("header.bar");
const wide = matchMedia("(orientation: landscape) and (min-width: 56.25em) and (min-height: 31.25em)");
let decision;

export const isWide = () => wide.matches;
export const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

// Classes, because :has() above the board would restyle all of it on every change.
function arrange() {
  const tab = page.state.tab || page.stage;
  const open = byId(`panel-${tab}`);
  const covers = Boolean(open) && !open.closest("#beside");
  table.dataset.tab = tab;
  table.dataset.stage = page.stage;
  table.classList.toggle("covered", covers);
  table.classList.toggle("beside-open", Boolean(open) && !covers);
  table.classList.toggle("away", tab !== page.stage && !document.querySelector("#controls [data-request]"));
  table.classList.toggle("coached", byId("coach") !== null);
  for (const list of all("#sheet, #beside, .panel")) list.classList.toggle("docked", list.querySelector(".dock, tfoot") !== null);
  for (const panel of all(".panel")) panel.classList.toggle("open", panel === open);

  const current = byId(`tab-${isWide() && !covers ? "board" : tab}`);
  for (const button of all("#tabs button")) button.ariaCurrent = button === current ? "true" : null;
  const inMenu = Boolean(current?.matches(".in-menu"));
  byId("tab-menu").classList.toggle("current", inMenu);
  table.classList.toggle("from-menu", inMenu);
  table.classList.toggle("stage-in-bar", Boolean(byId(`tab-${page.stage}`)?.matches(":not(.in-menu)")));
  if (isWide()) showMenu(false);
  else showLatest();
}

function showLatest() {
  const lines = all("#log li").slice(-LATEST_LINES).reverse();
  byId("latest").replaceChildren(
    ...lines.map((line) => {
      const textContent = (line.querySelector("a") ?? line).textContent;
      return Object.assign(document.createElement("p"), { textContent, className: line.className });
    }),
  );
}

function showMenu(open) {
  if (open === document.body.classList.contains("menu-open")) return;
  const hadFocus = menu.contains(document.activeElement);
  document.body.classList.toggle("menu-open", open);
  byId("tab-menu").ariaExpanded = open;
  if (open) menu.querySelector("#tools .button").focus();
  else if (hadFocus) byId("tab-menu").focus();
}

/** A new decision begins with its main control in sight. */
function showMain() {
  const before = decision;
  decision = page.deciding && !isWide() && `${page.state.played} ${page.state.draft}`;
  if (!decision || decision === before) return;
  const sheet = byId("sheet");
  if (String(before).split(" ")[0] !== String(page.state.played)) sheet.scrollTop = 0;
  sheet.querySelector("[data-main]")?.scrollIntoView({ block: "nearest" });
}

/** A list that goes on shows that it does. */
function showMore(list) {
  const rest = list.scrollHeight - list.clientHeight - list.scrollTop;
  list.classList.toggle("goes-on", rest > 12);
}

const LISTS = "#sheet, #beside, #coach-text, #hint-given p, #undo-lines, #advice, #exercise-text, .panel";
const showAllMore = () => requestAnimationFrame(() => all(LISTS).forEach(showMore));

document.addEventListener("click", ({ target }) => {
  if (target.closest("#tab-menu")) showMenu(!document.body.classList.contains("menu-open"));
  else if (target.closest("#backdrop, #tabs, #tools :is(a, button)")) showMenu(false);
  // A hint's reasons give way once the player goes on.
  if (!isWide() && target.closest("#sheet, #stage, #beside")) byId("hint-given")?.querySelector("details").removeAttribute("open");
});
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(":focus-visible") && !target.closest("header.bar, #tab-menu, #tip")) showMenu(false);
});
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !document.body.classList.contains("menu-open")) return;
    event.preventDefault();
    showMenu(false);
  },
  true,
);

document.addEventListener("table:arranging", arrange);
document.addEventListener("table:painted", showMain);
wide.addEventListener("change", arrange);
document.addEventListener("scroll", ({ target }) => target.matches?.(LISTS) && showMore(target), true);
for (const type of ["table:painted", "toggle", "resize"]) addEventListener(type, showAllMore, true);
