// A price field's step buttons and slider, and what its price takes from the president's cash.

function fields(element) {
  const form = element.closest(".ch-price");
  return form ? [form.elements.price, form.querySelector('[type="range"]')] : [];
}

function showOwnCash() {
  for (const note of document.querySelectorAll(".ch-price [data-above]")) {
    const amount = fields(note)[0].value - note.dataset.above;
    note.hidden = amount <= 0;
    const figure = Math.max(0, amount).toLocaleString(document.documentElement.lang);
    note.textContent = note.textContent.replace(/\d[\d.,]*/, figure);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".ch-price [data-step]");
  if (!button || button.ariaDisabled) return;
  const [price, slider] = fields(button);
  price.stepUp(Number(button.dataset.step));
  if (slider) slider.value = price.value;
  showOwnCash();
});

document.addEventListener("input", ({ target }) => {
  for (const field of fields(target)) {
    if (field && field !== target) field.value = target.value;
  }
  showOwnCash();
});

document.addEventListener("table:painted", showOwnCash);
