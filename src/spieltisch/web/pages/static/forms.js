// Small helps for the pages around the table.

import "./copy.js";

const STALE_AFTER = 60_000;

const property = (field) => (field.type === "checkbox" ? "checked" : "value");
const presetOf = (control) =>
  Object.entries(JSON.parse(control.dataset.preset ?? "{}")).map(([name, value]) => [control.form.elements[name], value]);

/** A set of rules is ticked while the options agree with it. */
function showRuleSet() {
  for (const choice of document.querySelectorAll("input[data-preset]")) {
    choice.checked = presetOf(choice).every(([field, value]) => `${field[property(field)]}` === `${value}`);
  }
}

/** The rulebook opens with the players and options that the form has now. */
function aimLinks() {
  for (const link of document.querySelectorAll("a[data-follows]")) {
    const fields = link.closest("form").elements;
    link.search = new URLSearchParams(link.dataset.follows.split(" ").map((name) => [name, fields[name][property(fields[name])]]));
  }
}

function followForm() {
  showRuleSet();
  aimLinks();
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]") && target.value) target.form.requestSubmit();
  followForm();
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, [data-preset]");
  if (!control) return;
  if (event.detail > 1 && control.matches("button")) event.preventDefault(); // a double click opens one table
  for (const [field, value] of presetOf(control)) field[property(field)] = value;
  followForm();
});

/** A link's secret comes after the #, which reaches no log. It should not stay in the history. */
function takeSecret() {
  const field = document.querySelector("[data-from-link]");
  if (!field || !location.hash) return;
  field.value = location.hash.slice(1);
  document.getElementById("language").action += location.hash; // which a redirect keeps
  history.replaceState(null, "", location.pathname + location.search);
}

// On signing out. A lender keeps their notes.
document.addEventListener("submit", ({ target }) => {
  if (target.dataset.forgets) sessionStorage.clear();
  if (target.dataset.forgets === "all") localStorage.clear();
});

takeSecret();
addEventListener("hashchange", takeSecret);
addEventListener("pageshow", followForm);
// A browser may keep the whole page for Back, with the tables of somebody who has signed out.
addEventListener("pageshow", ({ persisted }) => persisted && document.querySelector("nav.site") && location.reload());

// An app has no button for reloading, and comes back with the tables as they were when it was left.
let left = Date.now();
document.addEventListener("visibilitychange", () => {
  const isStale = !document.hidden && Date.now() - left > STALE_AFTER && document.getElementById("my-tables");
  if (isStale && !document.activeElement.matches("[type=file]")) location.reload();
  left = Date.now();
});
