// Who is present, and the time that each has used.

import "./copy.js";
import { all, byId, page, words } from "./page.js";

let paintedAt = Date.now();
let present = [];

function showPresence() {
  for (const dot of all("[data-presence]")) {
    const here = present.includes(Number(dot.dataset.presence));
    dot.classList.toggle("present", here);
    dot.title = dot.ariaLabel = here ? words.present : words.away;
  }
}

function duration(seconds) {
  const two = (value) => String(Math.floor(value) % 60).padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  if (hours < 48) return `${hours ? `${hours}:${two(seconds / 60)}` : Math.floor(seconds / 60)}:${two(seconds)}`;
  const days = { style: "unit", unit: "day", unitDisplay: "long" };
  return Math.floor(hours / 24).toLocaleString(document.documentElement.lang, days);
}

function showTimes() {
  for (const clock of all("[data-clock]")) {
    const seat = Number(clock.dataset.clock);
    clock.textContent = duration(page.seconds[seat] + (seat === page.toAct ? Math.max(Date.now() - paintedAt, 0) / 1000 : 0));
  }
}

document.addEventListener("table:present", ({ detail }) => {
  present = detail;
  showPresence();
});
document.addEventListener("table:painted", () => {
  paintedAt = Date.now();
  all("#players li").forEach((player, seat) => player.classList.toggle("to-act", seat === page.toAct));
  showPresence();
  showTimes();
});
setInterval(showTimes, 1000);
