// What the page shows, and how it takes on an update from the server.

import { Idiomorph } from "./vendor/idiomorph.js";

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const words = byId("words").dataset;

/** The latest `Update` of regions.py, less its HTML. */
export const page = JSON.parse(byId("page").textContent);

/** What the server keeps for the player, on all their devices. */
export const reader = JSON.parse(byId("reader").textContent);

/** For what is no part of the game. It goes through even while the page closes, or not at all. */
export function remember(address, data) {
  const headers = { "X-CSRFToken": byId("language").elements.csrfmiddlewaretoken.value };
  fetch(address, { method: "POST", headers, body: JSON.stringify(data), keepalive: true }).catch(() => {});
}

const callbacks = {
  beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh),
  // The reader decides what is unfolded, and layout.js which panel is open.
  beforeAttributeUpdated: (name, element) =>
    !(name === "open" ? element.matches("details") : name === "class" && element.matches(".panel")),
};

export function paint({ regions, newLines, cues, ...facts }, { mine = false, moved = false } = {}) {
  const focused = document.activeElement;
  const typed = moved ? [] : typedValues();
  document.dispatchEvent(new CustomEvent("table:painting", { detail: { mine, cues } }));
  Object.assign(page, facts);
  for (const [id, html] of Object.entries(regions)) {
    Idiomorph.morph(byId(id), html, { morphStyle: "innerHTML", callbacks });
  }
  if (newLines) document.querySelector("#log ol").insertAdjacentHTML("beforeend", newLines);
  for (const { field, name, initial, value } of typed) {
    const same = field.name === name && initialValue(field) === initial;
    if (same && field.value !== value) field.value = value;
  }
  if (document.activeElement === document.body && focused !== document.body) {
    byId(focused.id)?.focus({ preventScroll: true });
    if (document.activeElement === document.body) byId("prompt").focus({ preventScroll: true });
  }
  settle(mine, cues);
}

export function settle(mine, cues = []) {
  const table = byId("table");
  table.dataset.version = page.state.version;
  table.dataset.played = page.state.at ?? page.state.played;
  table.classList.toggle("deciding", page.deciding);
  byId("chat").hidden = !page.chats;
  const { at, tab, line, puzzle, whose } = page.state;
  const place = { at, tab, line, puzzle, whose };
  const named = Object.entries({ puzzle, line, at, whose }).filter(([name, value]) => (name === "at" ? value !== null : value));
  const query = named.length ? `?${new URLSearchParams(named)}` : "";
  if (place.at !== history.state?.at) byId("lines").scrollTop = 0; // its end, as it runs upwards
  if (Object.keys(place).some((name) => place[name] !== history.state?.[name])) {
    history.replaceState(place, "", location.pathname + query);
  }
  byId("language").elements.next.value = location.pathname + query;
  document.dispatchEvent(new CustomEvent("table:arranging", { detail: { mine } }));
  document.dispatchEvent(new CustomEvent("table:painted", { detail: { mine, cues } }));
}

function initialValue(field) {
  return field.defaultValue ?? [...field.options].map((option) => option.outerHTML).join();
}

function typedValues() {
  return all("#table :is(input, select):not([readonly], [type=checkbox], [type=radio])").map(
    (field) => ({ field, name: field.name, initial: initialValue(field), value: field.value }),
  );
}
