// A seat's notepad. It never leaves this browser.

import { byId, reader, words } from "./page.js";
import { complain } from "./tips.js";

// What is written on a borrowed device goes with the visit.
const storage = reader.isBorrowing ? sessionStorage : localStorage;
const unsaved = new Map();
const name = (pad) => `notes-${pad.dataset.key}`;

function load() {
  const pad = byId("notepad");
  if (!pad) return;
  const text = pad.hidden ? "" : (unsaved.get(name(pad)) ?? storage.getItem(name(pad)) ?? "");
  if (pad.value !== text) pad.value = text;
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "notepad") return;
  try {
    storage.setItem(name(target), target.value);
    unsaved.delete(name(target));
  } catch {
    unsaved.set(name(target), target.value);
    complain(words.unsaved);
  }
});

// At a shared screen, they are covered again when the tab closes or the turn passes.
document.addEventListener("click", ({ target }) => {
  if (target.id !== "open-notes") return;
  target.hidden = true;
  byId("notepad").hidden = false;
  load();
  byId("notepad").focus();
});

document.addEventListener("table:painted", load);
addEventListener("storage", load);
