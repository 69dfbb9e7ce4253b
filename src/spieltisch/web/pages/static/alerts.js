// Tells a player that it is their turn: title, icon, sound, notification, screen reader.

import { tone } from "./effects.js";
import { all, byId, page, words } from "./page.js";
import { setting } from "./settings.js";

const title = document.title;
let wasMyTurn = page.myTurn;
let lines = new Set(all("#log li").map((line) => line.id));

function chime() {
  [660, 880].forEach((frequency, note) => tone({ frequency, after: note * 0.13 }, "sound"));
}

document.addEventListener("table:setting", ({ detail }) => detail.name === "sound" && chime());

function alertPlayer() {
  const elsewhere = document.hidden || !document.hasFocus();
  if (page.online || elsewhere) chime();
  if (setting("notify") && elsewhere && window.Notification?.permission === "granted") {
    // Phones have no `new Notification`, and without `renotify` only a tag's first is heard.
    const path = location.pathname;
    const options = { body: byId("prompt").textContent, icon: "/static/app-192.png", tag: path, renotify: true, data: path };
    navigator.serviceWorker?.ready.then((worker) => worker.showNotification(document.title, options));
  }
}

function announceNewLines() {
  const fresh = all("#log li").filter((line) => !lines.has(line.id));
  lines = new Set(all("#log li").map((line) => line.id));
  if (fresh.length) byId("announcer").textContent = fresh.slice(-4).map((line) => (line.querySelector("a") ?? line).textContent).join(". ");
}

document.addEventListener("table:painted", ({ detail }) => {
  document.title = page.myTurn ? `● ${words.turn} · ${title}` : title;
  const icon = document.querySelector('link[rel="icon"]');
  const wanted = page.myTurn ? "/static/logo-turn.svg" : "/static/logo.svg";
  if (icon.getAttribute("href") !== wanted) icon.href = wanted;
  announceNewLines();
  const begins = page.myTurn && !wasMyTurn && !detail.mine;
  wasMyTurn = page.myTurn;
  if (begins) alertPlayer();
});
