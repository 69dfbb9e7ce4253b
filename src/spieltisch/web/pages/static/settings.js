// The switches that this browser remembers.

import { all } from "./page.js";

const DEFAULTS = { warnings: true, sound: true, effects: true, notify: false };

export function setting(name) {
  return JSON.parse(localStorage.getItem(name)) ?? DEFAULTS[name] ?? false;
}

function show() {
  for (const box of all("[data-setting]")) box.checked = setting(box.dataset.setting);
}

document.addEventListener("change", async ({ target }) => {
  const name = target.dataset.setting;
  if (!name) return;
  let wanted = target.checked;
  if (name === "notify") wanted &&= (await window.Notification?.requestPermission()) === "granted";
  localStorage.setItem(name, wanted);
  show();
  document.dispatchEvent(new CustomEvent("table:setting", { detail: { name, on: wanted } }));
});
document.addEventListener("table:painted", show);
