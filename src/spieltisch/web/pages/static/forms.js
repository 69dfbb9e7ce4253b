// Small helps for the pages around the table.

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]") && target.value) target.form.requestSubmit();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (event.detail > 1) event.preventDefault(); // a double click opens one table
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.preset ?? "{}"))) {
    const field = button.form.elements[name];
    field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
});
