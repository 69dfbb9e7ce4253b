// Small helps for the pages around the table.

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

addEventListener("pageshow", followForm);
