// Times in the reader's zone, and marks on what they have not yet read.

import { isShown } from "./layout.js";
import { all, byId, page, reader, remember } from "./page.js";

const language = document.documentElement.lang;
const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
const DAY = { weekday: "short", day: "numeric", month: "short" };
const [clock, day, dayAndYear, moment] = [
  { timeStyle: "short" },
  DAY,
  { ...DAY, year: "numeric" },
  { ...DAY, hour: "numeric", minute: "2-digit" },
].map((options) => new Intl.DateTimeFormat(locale, options));

const { read } = reader;
let marked = { ...read };
let reported;

const dateOf = (element) => new Date(element.dataset.time * 1000);
const messageOf = (line) => Number(line.id.match(/^line-chat-(\d+)/)?.[1] ?? 0);
const isAfter = (line, place) => (messageOf(line) ? messageOf(line) > place.message : line.dataset.version > place.version);

/** A line says only what differs from the one before. */
function showTimes() {
  let before = new Date(0);
  for (const line of all('#log li:not([data-time="0"])')) {
    const date = dateOf(line);
    if (date.toDateString() !== before.toDateString()) {
      line.dataset.day ??= (date.getFullYear() === new Date().getFullYear() ? day : dayAndYear).format(date);
    }
    if (messageOf(line) || Math.floor(date / 60_000) !== Math.floor(before / 60_000)) line.dataset.minute ??= clock.format(date);
    before = date;
  }
  for (const time of all("time[data-time]")) time.textContent = moment.format(dateOf(time));
}

function report() {
  if (reported !== JSON.stringify(read)) remember("read", read);
  reported = JSON.stringify(read);
}

/** Marks stay until the reader's own next move or line, so that they can be read at leisure. */
function showUnread(hasActed = false) {
  const lines = all("#log li");
  const latest = { version: page.state.version, message: Math.max(read.message, ...lines.map(messageOf)) };
  const inSight = !document.hidden && page.state.at === null && isShown(byId("log"));
  const followsLive = inSight && marked.isCaughtUp;
  if (hasActed || followsLive) marked = { ...latest, message: inSight ? latest.message : marked.message };
  if (hasActed || inSight) read.version = latest.version;
  if (inSight && latest.message > read.message) {
    read.message = latest.message;
    report();
  }
  for (const line of lines) line.classList.toggle("unread", isAfter(line, marked));
  marked.isCaughtUp = inSight && !lines.some((line) => isAfter(line, marked));
  byId("tab-log").classList.toggle("unread", lines.some((line) => line.matches(".chat") && isAfter(line, read)));
}

let { revision } = page;
document.addEventListener("table:painted", ({ detail }) => {
  showTimes();
  if (read) showUnread(detail.mine && page.revision > revision);
  revision = page.revision;
});

// Not with every move, which would cost the server a request from each page.
if (read) {
  addEventListener("pagehide", report);
  document.addEventListener("visibilitychange", () => {
    showUnread();
    if (document.hidden) report();
  });
}
