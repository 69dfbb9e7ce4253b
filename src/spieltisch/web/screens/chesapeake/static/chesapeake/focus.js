// Keeps what has been chosen in sight, and takes the keyboard to where the decision goes on.

import { byId, page } from "/static/page.js";
import { look } from "/static/table.js";

const LIVE = ":is(button:not(.term, #show-privates), [type=number]):not([aria-disabled], :disabled)";
const CHOSEN = "#holdings .ch-current, #routes .ch-current, #auction .ch-current, #tiles [aria-pressed=true]";
// After a choice in one of these, the keyboard goes on to the first of these that is there.
const ONWARDS = [
  ["#holdings *", [`#trade ${LIVE}`]],
  ["#map-hexes *", ["#turn-tile:not([aria-disabled])", "#turn:has(#tiles, #sites) [data-main]"]],
  ["#sites *", ["#controls [data-main]"]],
  ["[id^=consider-], [id^=offer-]", ["#controls [type=number]"]],
  ["[id^=change-route-], #clear-route, [id^=add-], [id^=drop-]", [`#additions ${LIVE}`, "#clear-route"]],
];

let pressed, chosen;

const first = (selectors) => selectors.map((one) => document.querySelector(one)).find(Boolean);

// A click that comes from a key has no count.
document.addEventListener(
  "click",
  ({ target, detail }) => {
    const onwards = ONWARDS.find(([within]) => target.matches(within))?.[1];
    const starts = target.closest("#controls [data-draft]:not(#tiles *, #turn-tile)");
    if (target.closest("dialog")) return;
    pressed = detail === 0 && { onwards, starts, played: page.state.played, draft: page.state.draft };
  },
  true,
);

document.addEventListener("click", async ({ target }) => {
  const selector = target.closest("[data-leads-to]")?.dataset.leadsTo;
  if (!selector) return;
  if (page.state.tab) await look({ tab: "" });
  document.querySelector(selector)?.focus();
});

document.addEventListener("toggle", ({ target }) => target.matches("#orders[open]") && target.scrollIntoView({ block: "nearest" }), true);

function leadKeyboard() {
  if (!pressed || !page.deciding || page.state.at !== null) return;
  const hasMoved = pressed.played !== page.state.played;
  if (!hasMoved && pressed.draft === page.state.draft) return;
  const { onwards, starts } = pressed;
  pressed = undefined;
  // Somebody who has gone on to the chat or the log is left there.
  if (!document.activeElement.matches("body, #prompt, #controls *, #holdings *, #board *")) return;
  if (hasMoved) first([`#controls ${LIVE}[data-leads-to]`, `#controls ${LIVE}[data-main]`, `#controls ${LIVE}`])?.focus();
  else if (onwards) first(onwards)?.focus();
  else if (starts) byId("controls").querySelector(LIVE)?.focus();
}

document.addEventListener("table:painted", () => {
  leadKeyboard();
  const now = document.querySelector(CHOSEN);
  const key = now && `${now.id} ${page.stage} ${page.deciding}`;
  if (key !== chosen) requestAnimationFrame(() => now?.scrollIntoView({ block: "nearest", inline: "nearest" }));
  chosen = key;
});
