// The player's switches. Notifications are allowed for each browser, so that one stays here.

import { all, reader, remember } from "./page.js";

const DEFAULTS = { warnings: true, sound: true, effects: true, notify: false };

export function setting(name) {
  return reader.switches[name] ?? JSON.parse(localStorage.getItem(name)) ?? DEFAULTS[name] ?? false;
}

function show() {
  for (const box of all("[data-setting]")) box.checked = setting(box.dataset.setting);
}

document.addEventListener("change", async ({ target }) => {
  const name = target.dataset.setting;
  if (!name) return;
  let wanted = target.checked;
  if (name === "notify") wanted &&= (await window.Notification?.requestPermission()) === "granted";
  if (name === "notify") localStorage.setItem(name, wanted);
  else remember("/me/switches", { [name]: (reader.switches[name] = wanted) });
  show();
  document.dispatchEvent(new CustomEvent("table:setting", { detail: { name, on: wanted } }));
});
document.addEventListener("table:painted", show);
