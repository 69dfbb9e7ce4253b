// Who is present, the time that each has used, and copying a link.

import { all, byId, words } from "./page.js";

const drawnAt = new WeakMap();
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
  for (const clock of all("[data-seconds]")) {
    const { seconds, running } = clock.dataset;
    const drawn = `${seconds} ${running}`;
    if (drawnAt.get(clock)?.drawn !== drawn) drawnAt.set(clock, { drawn, time: Date.now() });
    const since = running === undefined ? 0 : Math.max(Date.now() - drawnAt.get(clock).time, 0) / 1000;
    clock.textContent = duration(Number(seconds) + since);
  }
}

document.addEventListener("table:present", ({ detail }) => {
  present = detail;
  showPresence();
});
document.addEventListener("table:painted", showPresence);
document.addEventListener("table:painted", showTimes);
setInterval(showTimes, 1000);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  byId(button.dataset.copy).select();
  // The clipboard API needs HTTPS, which a home network does not have.
  if (document.execCommand("copy")) button.lastChild.textContent = button.dataset.copied;
});
