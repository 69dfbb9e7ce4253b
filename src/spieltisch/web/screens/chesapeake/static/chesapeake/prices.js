// A price field's step buttons and slider.

function fields(element) {
  const form = element.closest(".ch-price");
  return form ? [form.elements.price, form.querySelector('[type="range"]')] : [];
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".ch-price [data-step]");
  if (!button || button.ariaDisabled) return;
  const [price, slider] = fields(button);
  price.stepUp(Number(button.dataset.step));
  if (slider) slider.value = price.value;
});

document.addEventListener("input", ({ target }) => {
  for (const field of fields(target)) {
    if (field && field !== target) field.value = target.value;
  }
});
