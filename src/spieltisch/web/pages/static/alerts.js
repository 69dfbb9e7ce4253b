// Tells a player that it is their turn: title, icon, sound, notification, screen reader.

import { all, byId, page, words } from "./page.js";

const DEFAULTS = { warnings: true, sound: true, notify: false };
const title = document.title;
let wasMyTurn = page.myTurn;
let lines = new Set(all("#log li").map((line) => line.id));
let audio;

export function setting(name) {
  return JSON.parse(localStorage.getItem(name)) ?? DEFAULTS[name];
}

function showSettings() {
  for (const box of all("[data-setting]")) box.checked = setting(box.dataset.setting);
}

document.addEventListener("change", async ({ target }) => {
  const name = target.dataset.setting;
  if (!name) return;
  let wanted = target.checked;
  if (name === "notify") wanted &&= (await window.Notification?.requestPermission()) === "granted";
  localStorage.setItem(name, wanted);
  if (name === "sound" && wanted) chime();
  showSettings();
});

function chime() {
  // Browsers allow no sound before the page has been touched.
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  [660, 880].forEach((frequency, note) => {
    const start = audio.currentTime + note * 0.13;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  });
}

function alertPlayer() {
  const elsewhere = document.hidden || !document.hasFocus();
  if (setting("sound") && (page.online || elsewhere)) chime();
  if (setting("notify") && elsewhere && window.Notification?.permission === "granted") {
    const options = { body: byId("prompt").textContent, icon: "/static/logo-turn.svg", tag: location.pathname };
    new Notification(document.title, options).onclick = () => focus();
  }
}

function announceNewLines() {
  const fresh = all("#log li").filter((line) => !lines.has(line.id));
  lines = new Set(all("#log li").map((line) => line.id));
  if (fresh.length) byId("announcer").textContent = fresh.slice(-4).map((line) => line.textContent).join(". ");
  const tab = byId("tab-log").classList;
  if (fresh.some((line) => line.matches(".chat"))) tab.toggle("unread", page.state.tab !== "log");
}

document.addEventListener("table:painted", ({ detail }) => {
  document.title = page.myTurn ? `● ${words.turn} · ${title}` : title;
  const icon = document.querySelector('link[rel="icon"]');
  const wanted = page.myTurn ? "/static/logo-turn.svg" : "/static/logo.svg";
  if (icon.getAttribute("href") !== wanted) icon.href = wanted;
  showSettings();
  announceNewLines();
  const begins = page.myTurn && !wasMyTurn && !detail.mine;
  wasMyTurn = page.myTurn;
  if (begins) alertPlayer();
});
